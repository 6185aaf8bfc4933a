package dev.camelia.console;

import dev.camelia.inbox.Inbox;
import dev.camelia.model.Location;
import dev.camelia.model.Problem;
import dev.camelia.state.Hold;
import dev.camelia.state.Inputs;
import dev.camelia.state.Tables;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One place where a pipeline's files lie: what is missing, what waits, and the last few that were taken in. */
public record LocationView(String name, String address, List<Problem> missing, List<File> files, long moreWaiting) {
    private static final int ROWS = 4;
    private static final int COUNTED = 1000;

    /** @param when empty while it waits */
    public record File(String name, String state, Tone tone, Optional<Instant> when) {}

    /**
     * @param wanted a file to show however old it is, or empty
     * @param inbox present on the node that runs the pipeline, which alone has listed the place
     */
    static LocationView of(Location location, String wanted, Tables tables, Optional<Inbox> inbox) {
        String name = location.name();
        List<String> waiting =
                inbox.map(listed -> listed.waiting(name, tables, COUNTED)).orElse(List.of());
        return new LocationView(
                name,
                location.address(),
                tables.holds().in(Hold.Kind.GAP, name).stream()
                        .map(row -> row.hold().problem())
                        .toList(),
                Stream.concat(
                                waiting.stream()
                                        .limit(ROWS)
                                        .map(file -> new File(file, "waiting", Tone.BUSY, Optional.empty())),
                                Stream.concat(
                                                tables.inputs().latest(name, ROWS).stream(),
                                                tables.inputs().find(name, wanted).stream())
                                        .distinct()
                                        .map(LocationView::file))
                        .toList(),
                Math.max(0, waiting.size() - ROWS));
    }

    private static File file(Inputs.Mark mark) {
        Optional<Instant> when = Optional.of(mark.taken());
        return switch (mark.outcome()) {
            case CONSUMED, FORMER -> new File(mark.name(), "consumed", Tone.GOOD, when);
            case REPLAY -> new File(mark.name(), "to be read again", Tone.BUSY, when);
            case FAILED -> new File(mark.name(), "held", Tone.WARN, when);
            case PASSED -> new File(mark.name(), "not in use", Tone.IDLE, when);
        };
    }
}
