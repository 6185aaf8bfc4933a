package dev.camelia.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Report;
import dev.camelia.model.Report.Figure;
import dev.camelia.model.Text;
import dev.camelia.state.Runs;
import dev.camelia.sync.Requests;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run as pages show it. */
public record RunView(String pipeline, Runs.Run run) {
    public long id() {
        return run.id();
    }

    public Report report() {
        return run.report();
    }

    public long figure(String name) {
        return report().get(Figure.valueOf(name));
    }

    public String outcome() {
        return run.state() == Runs.State.REQUESTED
                ? "waiting"
                : run.state().name().toLowerCase(Locale.ROOT);
    }

    public Tone tone() {
        return switch (run.state()) {
            case REQUESTED -> Tone.IDLE;
            case RUNNING -> Tone.BUSY;
            case DONE -> Tone.GOOD;
            case FAILED -> Tone.BAD;
        };
    }

    public Instant ended() {
        return run.started().plus(report().duration());
    }

    /** What a verify found, a line for each index and kind of difference. */
    public List<String> differences() {
        return report().details().path("indices").properties().stream()
                .flatMap(index -> Stream.of("missing", "stale", "surplus").flatMap(kind -> {
                    JsonNode found = index.getValue().path(kind);
                    long records = found.path("records").asLong();
                    return records == 0
                            ? Stream.<String>empty()
                            : Stream.of(index.getKey() + ": " + Text.number(records) + " " + kind + " ("
                                    + Text.some(
                                            found.path("examples")
                                                    .valueStream()
                                                    .map(JsonNode::asText)
                                                    .toList(),
                                            records)
                                    + ")");
                }))
                .toList();
    }

    public boolean isVerified() {
        return report().details().has("differences");
    }

    public boolean isRepair() {
        return run.request().path(Requests.REPAIR).asBoolean();
    }

    /** What it was about, in a few words. */
    public String subject() {
        return Stream.of(
                        report().error(),
                        run.state().ended() ? "" : report().phase(),
                        Text.some(report().inputs(), report().inputs().size()),
                        String.join("; ", report().notes()),
                        isVerified()
                                ? Text.count(
                                        report().details().path("differences").asLong(), "difference")
                                : "",
                        report().details()
                                .path("indices")
                                .valueStream()
                                .filter(JsonNode::isTextual)
                                .map(JsonNode::asText)
                                .collect(Collectors.joining(", ")))
                .filter(words -> !words.isEmpty())
                .findFirst()
                .orElse("");
    }
}
