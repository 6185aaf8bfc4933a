package dev.camelia.console.monitor;

import dev.camelia.model.BadUsage;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Inputs;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Pipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds a location in which no file has arrived for longer than its {@code expect-every}. */
public final class Silences {
    private Silences() {}

    /** @throws BadUsage if an expectation names no location of the pipeline */
    public static void check(Pipeline pipeline, Map<String, Duration> expected) {
        List<String> locations = pipeline.source().files().map(FileFormat::locations).orElse(List.of()).stream()
                .map(Location::name)
                .toList();
        expected.keySet().stream()
                .filter(name -> !locations.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new BadUsage(
                            "expect-every of " + pipeline.name() + " names " + Text.quote(name)
                                    + ", which is none of its locations",
                            locations.isEmpty()
                                    ? "It reads no files, so remove the key."
                                    : "They are: " + String.join(", ", locations) + ".");
                });
    }

    /** @param started stands in for the last arrival where there has been none */
    static void review(PipelineStore store, Map<String, Duration> expected, Instant started, Instant now) {
        List<Hold> due = new ArrayList<>();
        expected.forEach((location, every) -> {
            Optional<Instant> last = store.read(tables -> tables.inputs().latest(location, 1)).stream()
                    .map(Inputs.Mark::taken)
                    .findFirst();
            if (last.orElse(started).plus(every).isBefore(now)) {
                due.add(Hold.of(
                        Hold.Kind.SILENCE,
                        location,
                        "",
                        new Problem(
                                "no file has arrived in " + location
                                        + last.map(at -> " since "
                                                        + at.truncatedTo(java.time.temporal.ChronoUnit.SECONDS))
                                                .orElse(" yet")
                                        + ", and one is expected every " + Text.duration(every),
                                "Check the job that exports it.")));
            }
        });
        List<Hold> held = store.read(tables -> tables.holds().of(Hold.Kind.SILENCE)).stream()
                .map(Holds.Row::hold)
                .toList();
        if (!Set.copyOf(held).equals(Set.copyOf(due))) {
            store.write(tables -> {
                held.stream().filter(hold -> !due.contains(hold)).forEach(tables.holds()::remove);
                due.forEach(hold -> tables.holds().put(hold, now));
            });
        }
    }
}
