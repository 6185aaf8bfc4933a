package dev.camelia.model;

import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The figures of the run in progress. Every thread of a pipeline adds to it. */
public final class Tally {
    private static final int MAX_LINES = 200;

    private final Map<Report.Figure, Long> figures = new EnumMap<>(Report.Figure.class);
    private final Set<String> inputs = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private String phase = "";

    public synchronized void add(Report.Figure figure, long amount) {
        if (amount != 0) {
            figures.merge(figure, amount, Long::sum);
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
