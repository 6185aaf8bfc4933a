package dev.camelia.console.monitor;

import dev.camelia.console.monitor.Causes.Cause;
import dev.camelia.state.Alerts;
import dev.camelia.state.PipelineStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Tells of each cause once, and of its end once. What was told is stored only after it has been heard. */
record Alerting(PipelineStore store, Consumer<String> webhook) {
    /** So that a bad feed, held record by record, does not flood a channel. */
    private static final Duration BETWEEN_REPEATS = Duration.ofMinutes(5);

    private static final int LINES = 10;

    void review(List<Cause> causes, Instant now) {
        Map<String, Alerts.Told> told =
                new HashMap<>(store.read(tables -> tables.alerts().all()));
        List<Cause> news = new ArrayList<>();
        for (Cause cause : causes) {
            Alerts.Told before = told.remove(cause.key());
            if (!cause.muted()
                    && (before == null
                            || (cause.serial() > before.serial()
                                    && !now.isBefore(before.at().plus(BETWEEN_REPEATS))))) {
                news.add(cause);
            }
        }
        if (!news.isEmpty()) {
            tell("needs a look", news.stream().map(Cause::text).toList());
            store.write(tables -> news.forEach(
                    cause -> tables.alerts().put(new Alerts.Told(cause.key(), cause.text(), cause.serial(), now))));
        }
        if (!told.isEmpty()) {
            tell(
                    causes.isEmpty() ? "has recovered from" : "has partly recovered, from",
                    told.values().stream().map(Alerts.Told::text).toList());
            store.write(tables -> told.keySet().forEach(tables.alerts()::forget));
        }
    }

    private void tell(String what, List<String> lines) {
        webhook.accept("Camelia: " + store.name() + " " + what + ":"
                + lines.stream().limit(LINES).map(line -> "\n• " + line).collect(Collectors.joining())
                + (lines.size() > LINES ? "\n• and " + (lines.size() - LINES) + " more" : ""));
    }
}
