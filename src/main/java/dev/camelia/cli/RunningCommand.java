package dev.camelia.cli;

import dev.camelia.model.Report;
import dev.camelia.routes.Mode;
import dev.camelia.sync.Requests;
import dev.camelia.sync.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.boot.convert.DurationStyle;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** A command that has runs carried out and reports on them. */
abstract class RunningCommand extends Subcommand {
    @Option(
            names = "--timeout",
            paramLabel = "<duration>",
            converter = Durations.class,
            description = "Give up after so long without progress, such as 30s (default: 5m). Nothing is lost.")
    Duration timeout = Duration.ofMinutes(5);

    static final class Durations implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return DurationStyle.detectAndParse(text, java.time.temporal.ChronoUnit.SECONDS);
        }
    }

    final Map<String, Report> follow(Site site, List<String> names, Mode mode, Function<Requests, Long> request)
            throws InterruptedException {
        return new Following(site, () -> site.fleet(mode, site.applications()), timeout)
                .run(names.stream().map(site::pipeline).toList(), request);
    }

    final int sync(Site site, List<String> names) throws InterruptedException {
        return tell(site, follow(site, names, Mode.COMMAND, Requests::sync), Report::summary);
    }

    /** Prints each run's outcome and what is held after it, and returns the exit code. */
    final int tell(Site site, Map<String, Report> reports, Function<Report, String> summary) {
        int exit = Exit.DONE;
        for (Map.Entry<String, Report> run : reports.entrySet()) {
            String name = run.getKey();
            Report report = run.getValue();
            Status status = Status.of(site.store(name), site.clock(), HeldList.SHOWN_OF_A_KIND);
            resultOf(name).setAll(report.toJson());
            say(name + ": " + summary.apply(report));
            report.notes().forEach(note -> say("  note: " + note));
            HeldList.show(this, site, status, false);
            report.error().lines().forEach(line -> err().println(name + " failed: " + line));
            exit = Exit.worse(
                    exit, !report.error().isEmpty() ? Exit.FAILED : status.held() > 0 ? Exit.HELD : Exit.DONE);
        }
        return exit;
    }
}
