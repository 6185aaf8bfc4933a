package dev.camelia.cli;

import dev.camelia.model.Report;
import dev.camelia.model.Text;
import java.time.Duration;
import java.util.List;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar with rate and time left, on a terminal and for runs that take more than a moment. */
final class Progress implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final long begun = System.nanoTime();
    // The launcher sets this, since Java cannot tell whether standard error is a terminal.
    private final boolean onTerminal = Boolean.getBoolean("camelia.terminal");
    private @Nullable ProgressBar bar;
    private boolean reading;

    void show(List<Report> reports) {
        if (!onTerminal || System.nanoTime() - begun < PATIENCE.toNanos()) {
            return;
        }
        long built = sum(reports, Report.Figure.BUILT);
        long waiting = sum(reports, Report.Figure.WAITING);
        long done = built == 0 ? sum(reports, Report.Figure.READ) : built;
        if (bar == null || reading != (built == 0)) {
            close();
            reading = built == 0;
            bar = new ProgressBarBuilder()
                    .setTaskName(reading ? "Reading" : "Sending")
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(250)
                    .startsFrom(done, Duration.ZERO)
                    .showSpeed(new java.text.DecimalFormat("#,##0"))
                    .clearDisplayOnFinish()
                    .continuousUpdate()
                    .build();
        }
        bar.maxHint(reading ? -1 : built + waiting).stepTo(done);
        bar.setExtraMessage(reports.stream()
                .map(Report::phase)
                .filter(phase -> !phase.isEmpty())
                .findFirst()
                .map(phase -> Text.shorten(phase, 30))
                .orElse(""));
    }

    private static long sum(List<Report> reports, Report.Figure figure) {
        return reports.stream().mapToLong(report -> report.get(figure)).sum();
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
