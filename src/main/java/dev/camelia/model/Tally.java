package dev.camelia.model;

import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The figures of the run in progress. Every thread of a pipeline adds to it. */
public final class Tally {
    private static final int MAX_LINES = 200;

    private final Map<Report.Figure, Long> figures = new EnumMap<>(Report.Figure.class);
    private final Set<String> inputs = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private String phase = "";
    private final Map<Report.Figure, Long> undrained = new EnumMap<>(Report.Figure.class);
    private Optional<Duration> delay = Optional.empty();

    /**
     * What happened between two moments, whatever runs it belonged to.
     *
     * @param delay the longest that a change took to become searchable
     */
    public record Activity(Map<Report.Figure, Long> figures, Optional<Duration> delay) {
        public long get(Report.Figure figure) {
            return figures.getOrDefault(figure, 0L);
        }
    }

    public synchronized void searchableAfter(Duration taken) {
        delay = delay.filter(longest -> longest.compareTo(taken) > 0)
                .or(() -> Optional.of(taken.isNegative() ? Duration.ZERO : taken));
    }

    /** What has happened since the last call. */
    public synchronized Activity drain() {
        Activity activity = new Activity(Map.copyOf(undrained), delay);
        undrained.clear();
        delay = Optional.empty();
        return activity;
    }

    public synchronized void add(Report.Figure figure, long amount) {
        if (amount != 0) {
            figures.merge(figure, amount, Long::sum);
            undrained.merge(figure, amount, Long::sum);
        }
    }

    /** Says what is going on besides sending; empty when that is over. */
    public synchronized void phase(String text) {
        phase = text;
    }

    public synchronized void input(String name) {
        if (inputs.size() < MAX_LINES) {
            inputs.add(name);
        }
    }

    public synchronized void note(String text) {
        if (notes.size() < MAX_LINES) {
            notes.add(text);
        }
    }

    public synchronized boolean isEmpty() {
        return figures.isEmpty() && inputs.isEmpty() && notes.isEmpty();
    }

    public synchronized Report report(Duration duration, long waiting, long held, String error) {
        Map<Report.Figure, Long> all = new EnumMap<>(figures);
        all.put(Report.Figure.WAITING, waiting);
        all.put(Report.Figure.HELD, held);
        return new Report(all, duration, phase, List.copyOf(inputs), List.copyOf(notes), error, Json.object());
    }

    /** The final report; counting starts again. */
    public synchronized Report finish(Duration duration, long waiting, long held, String error) {
        Report report = report(duration, waiting, held, error);
        figures.clear();
        inputs.clear();
        notes.clear();
        return report;
    }
}
