package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Text;
import dev.camelia.reindex.Plan;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Targets;
import dev.camelia.sync.Requests;
import dev.camelia.sync.Status;
import dev.camelia.upkeep.Takeover;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "status", description = "Show what is behind, failing or held.")
final class StatusCommand extends Subcommand {
    private static final int ALL = 100_000;

    @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
    List<String> pipelines = new ArrayList<>();

    @Option(names = "--all", description = "List everything that is held, not the first few of each kind.")
    boolean all;

    @Override
    protected int run() {
        try (Site site = site()) {
            int exit = Exit.DONE;
            for (String name : site.names(pipelines)) {
                Status status = Status.of(site.store(name), site.clock(), all ? ALL : HeldList.SHOWN_OF_A_KIND);
                show(status, site.store(name), site.clock().instant());
                HeldList.show(this, site, status, true);
                exit = Exit.worse(exit, status.isFailing() ? Exit.FAILED : status.held() > 0 ? Exit.HELD : Exit.DONE);
            }
            ArrayNode gone = result().putArray("orphanedPipelines");
            for (String name : site.database().pipelineNames()) {
                if (pipelines.isEmpty() && !site.config().pipelines().containsKey(name)) {
                    say(name + ": orphaned, as it is no longer configured. Tidy up with "
                            + command("pipeline remove " + name) + ".");
                    gone.add(name);
                }
            }
            return exit;
        }
    }

    private void show(Status status, PipelineStore store, Instant now) {
        Duration behind =
                status.behindSince().map(since -> Duration.between(since, now)).orElse(Duration.ZERO);
        say(status.pipeline() + ": " + status.state()
                + (status.backlog() > 0
                        ? ", " + Text.number(status.backlog()) + " waiting for " + Text.duration(behind)
                        : status.behindSince().isPresent()
                                ? ", waiting for Algolia to publish for " + Text.duration(behind)
                                : "")
                + (status.held() > 0 ? ", " + Text.number(status.held()) + " held" : "")
                + status.runner().map(runner -> " (run by " + runner + ")").orElse(" (no service runs it)"));
        ObjectNode json = resultOf(status.pipeline())
                .put("state", status.state())
                .put("runner", status.runner().orElse(null))
                .put("paused", status.paused())
                .put("backlog", status.backlog())
                .put("behindMillis", behind.toMillis())
                .put("held", status.held());
        status.stoppedRoutes().forEach(route -> say("  the route " + route + " is stopped; start it in Hawtio"));
        status.stoppedRoutes().forEach(json.putArray("stoppedRoutes")::add);
        ArrayNode indices = json.putArray("indices");
        for (Targets.Row index : status.indices()) {
            long foreign = Takeover.foreignIn(store, index.application(), index.name());
            say("  index " + index.name() + ": " + Text.count(index.records(), "record")
                    + (foreign > 0 ? ", and " + Text.number(foreign) + " that the source lacks" : ""));
            indices.addObject()
                    .put("name", index.name())
                    .put("application", index.application())
                    .put("records", index.records());
        }
        ArrayNode orphans = json.putArray("orphans");
        for (Targets.Row index : status.orphans()) {
            say("  orphaned: " + index.name() + " in " + index.application() + " keeps "
                    + Text.count(index.records(), "record") + " and gets no changes. Tidy up with "
                    + command("pipeline remove " + status.pipeline()) + ".");
            orphans.add(index.name());
        }
        store.read(Plan::of).ifPresent(plan -> {
            say("  reindex since " + plan.started() + ": " + plan.doing());
            json.put("reindex", plan.doing());
        });
        status.lastRun().ifPresent(run -> {
            say("  last " + (run.kind().equals(Requests.CHANGES) ? "run" : run.kind()) + ", "
                    + Text.duration(Duration.between(run.started(), now)) + " ago: "
                    + run.report().summary());
            json.set(
                    "lastRun",
                    run.report()
                            .toJson()
                            .put("kind", run.kind())
                            .put("started", run.started().toString()));
        });
    }
}
