package dev.camelia.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.cli.Installation;
import dev.camelia.config.Configuration;
import dev.camelia.config.Fingerprint;
import dev.camelia.config.LiveConfiguration;
import dev.camelia.console.monitor.Silences;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Troubles;
import dev.camelia.routes.Roster;
import dev.camelia.state.Actions;
import dev.camelia.state.Database;
import dev.camelia.sync.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;

/** Answers the reload command: reads the service's file again, and restarts the pipelines that differ. */
final class Reloading {
    private static final Logger LOG = LoggerFactory.getLogger(Reloading.class);

    private final Installation installation;
    private final LiveConfiguration config;
    private final Configuration first;
    private final Roster roster;
    private final Database database;
    private final Troubles troubles = new Troubles("service");
    private long answered;

    Reloading(Installation installation, LiveConfiguration config, Roster roster, Database database) {
        this.installation = installation;
        this.config = config;
        this.roster = roster;
        this.database = database;
        first = config.get();
        answered = database.reloads().latest();
    }

    static Pipeline assemble(Installation installation, Configuration config, String name) {
        Pipeline pipeline =
                installation.assembler().pipeline(config, name, config.algoliaOf(name), installation.clock());
        Silences.check(pipeline, config.pipeline(name).expectEvery());
        return pipeline;
    }

    @Scheduled(fixedDelay = 1000)
    void listen() {
        try {
            long asked = database.reloads().latest();
            if (asked > answered) {
                answered = asked;
                answer(asked);
            }
            troubles.clear("reloading");
        } catch (RuntimeException e) {
            troubles.report("reloading", e, false);
        }
    }

    private void answer(long request) {
        ObjectNode outcome;
        try {
            outcome = apply(installation.read(first.file()));
            LOG.info("reloaded {}: {}", first.file(), outcome.path("pipelines"));
        } catch (RuntimeException e) {
            Problem problem = Failure.problemOf(e);
            outcome = Json.object().put("error", problem.cause()).put("remedy", problem.remedy());
            LOG.warn("the reload was refused, and the pipelines run as before: {}", problem);
        }
        database.actions()
                .add(new Actions.Action(
                        installation.clock().instant(),
                        database.reloads().askedBy(request),
                        "",
                        outcome.has("error") ? "reload (refused)" : "reload",
                        Optional.empty()));
        database.reloads().answer(request, outcome);
    }

    private ObjectNode apply(Configuration next) {
        Configuration before = config.get();
        Map<String, Pipeline> running =
                roster.pipelines().stream().collect(Collectors.toMap(Pipeline::name, pipeline -> pipeline));
        ObjectNode outcome = Json.object()
                .put(
                        "needsRestart",
                        !next.server().equals(first.server()) || !next.state().equals(first.state()));
        ObjectNode changes = outcome.putObject("pipelines");
        List<Pipeline> wanted = new ArrayList<>();
        for (String name : next.pipelines().keySet()) {
            boolean same = running.containsKey(name)
                    && Fingerprint.withSecrets(before.pipeline(name))
                            .equals(Fingerprint.withSecrets(next.pipeline(name)));
            wanted.add(same ? running.get(name) : assemble(installation, next, name));
            changes.put(name, same ? "unchanged" : running.containsKey(name) ? "changed" : "added");
        }
        running.keySet().stream().filter(name -> !changes.has(name)).forEach(name -> changes.put(name, "removed"));
        // Before a new pipeline starts, so that those that go on running do not take its records for strays.
        wanted.forEach(pipeline -> pipeline.sharing().neighbours().addAll(next.neighboursOf(pipeline.name())));
        roster.replace(wanted);
        wanted.forEach(pipeline -> pipeline.sharing().neighbours().retainAll(next.neighboursOf(pipeline.name())));
        config.set(next);
        return outcome;
    }
}
