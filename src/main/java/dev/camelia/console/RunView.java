package dev.camelia.console;

import java.time.Instant;
import java.util.Locale;
import dev.camelia.model.Report;
import dev.camelia.state.Runs;
import java.util.stream.Stream;
import dev.camelia.model.Text;
import dev.camelia.model.Report.Figure;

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
        return run.state() == Runs.State.REQUESTED ? "waiting" : run.state().name().toLowerCase(Locale.ROOT);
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

    /** What it was about, in a few words. */
    public String subject() {
        return Stream.of(report().error(), run.state().ended() ? "" : report().phase(), Text.some(report().inputs(), report().inputs().size()), String.join("; ", report().notes()))
                .filter(words -> !words.isEmpty()).findFirst().orElse("");
    }
}
