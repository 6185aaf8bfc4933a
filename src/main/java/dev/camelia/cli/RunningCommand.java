package dev.camelia.cli;

import static java.util.Objects.requireNonNull;

import dev.camelia.model.Report;
import dev.camelia.reindex.Options;
import dev.camelia.reindex.Plan;
import dev.camelia.routes.Fleet;
import dev.camelia.routes.Mode;
import dev.camelia.sync.Requests;
import dev.camelia.sync.Status;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that has runs carried out and reports on them. */
abstract class RunningCommand extends Subcommand {
    @Option(
            names = "--timeout",
            paramLabel = "<duration>",
            description = "Give up after so long without progress, such as 30s (default: 5m). Nothing is lost.")
    Duration timeout = Duration.ofMinutes(5);

    private @Nullable Fleet fleet;
    private final Set<List<String>> told = new HashSet<>();

    final Map<String, Report> follow(Site site, List<String> names, Mode mode, Function<Requests, Long> request)
            throws InterruptedException {
        Supplier<Fleet> own = () -> {
            if (fleet == null) {
                fleet = site.fleet(mode, site.applications());
            }
            return fleet;
        };
        return new Following(site, own, timeout, this::warn)
                .run(names.stream().map(site::pipeline).toList(), request);
    }

    final void warn(String pipeline, String troubles) {
        untold(pipeline, troubles).forEach(line -> err().println(pipeline + ": " + line));
    }

    private List<String> untold(String pipeline, String troubles) {
        return troubles.lines()
                .filter(line -> told.add(List.of(pipeline, line)))
                .toList();
    }

    /** Waits until what the runs left in the queue is live too. */
    final Map<String, Report> settled(Site site, Map<String, Report> reports) throws InterruptedException {
        Map<String, Report> all = new LinkedHashMap<>(reports);
        List<String> sound = all.keySet().stream()
                .filter(name -> requireNonNull(all.get(name)).error().isEmpty())
                .toList();
        follow(site, sound, Mode.COMMAND, Requests::sync)
                .forEach((name, report) -> all.computeIfPresent(name, (same, own) -> own.failed(report.error())));
        return all;
    }

    /** @param action how the list of actions names it */
    final int sync(Site site, List<String> names, String action) throws InterruptedException {
        Map<String, Report> reports = follow(site, names, Mode.COMMAND, site.noting(action, Requests::sync));
        // A reindex that was cut off or has been approved is seen through, unless a service is there to do that.
        List<String> unfinished = names.stream()
                .filter(name -> fleet != null
                        && fleet.engine(name).isPresent()
                        && requireNonNull(reports.get(name)).error().isEmpty())
                .filter(name -> site.store(name).read(Plan::of).isPresent())
                .toList();
        settled(
                        site,
                        follow(
                                site,
                                unfinished,
                                Mode.COMMAND,
                                requests -> requests.reindex(
                                        Options.of(Options.Action.RESUME).toJson())))
                .forEach((name, reindex) -> {
                    if (!reindex.details().isEmpty()) {
                        say(name + ": " + ReindexCommand.summary(reindex));
                    }
                    reports.computeIfPresent(name, (same, own) -> own.failed(reindex.error()));
                });
        return tell(site, reports, Report::summary);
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
            List<String> news = untold(name, report.error());
            news.forEach(line -> err().println(name + " failed: " + line));
            if (news.isEmpty() && !report.error().isEmpty()) {
                err().println(name + " failed for the reason above.");
            }
            exit = Exit.worse(
                    exit, !report.error().isEmpty() ? Exit.FAILED : status.held() > 0 ? Exit.HELD : Exit.DONE);
        }
        return exit;
    }
}
