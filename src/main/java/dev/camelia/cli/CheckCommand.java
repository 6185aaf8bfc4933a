package dev.camelia.cli;

import dev.camelia.config.AlgoliaSettings;
import dev.camelia.inbox.Coverage;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Text;
import dev.camelia.routes.Fleet;
import dev.camelia.routes.Mode;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.FreshBuild;
import dev.camelia.upkeep.KeyCheck;
import dev.camelia.upkeep.Setup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Test the configuration, each source and the key's rights.")
final class CheckCommand extends Subcommand {
    @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
    List<String> pipelines = new ArrayList<>();

    private int exit = Exit.DONE;

    @Override
    protected int run() throws IOException, InterruptedException {
        try (Site site = site()) {
            List<Pipeline> all =
                    site.names(pipelines).stream().map(site::pipeline).toList();
            say(site.config().file() + " is sound.");
            site.rehearse();
            Fleet fleet = site.fleet(Mode.LOOKING, site.applications());
            for (Pipeline pipeline : all) {
                say(pipeline.name() + ":");
                checkKeys(site, pipeline, checkSource(site, fleet, pipeline));
            }
            return exit;
        }
    }

    private List<IndexSpec> checkSource(Site site, Fleet fleet, Pipeline pipeline) throws InterruptedException {
        PipelineStore store = site.store(pipeline.name());
        try {
            Intake.run(fleet, pipeline);
            store.read(tables -> pipeline.source().check(tables.mirror()))
                    .forEach(problem -> find(pipeline, "warning", problem.toString(), Exit.DONE));
            pipeline.source().files().stream()
                    .flatMap(files -> store.read(tables -> Coverage.warnings(tables, files)).stream())
                    .forEach(problem -> find(pipeline, "warning", problem.toString(), Exit.DONE));
            Intake.held(store).stream()
                    .limit(20)
                    .forEach(problem -> find(pipeline, "held", problem.toString(), Exit.HELD));
            List<IndexSpec> indices = new FreshBuild(pipeline, store, site.clock()).indices();
            List<String> names = indices.stream().map(IndexSpec::name).toList();
            find(
                    pipeline,
                    "ok",
                    names.isEmpty()
                            ? "the source has no input yet"
                            : "the source fills " + Text.some(names, names.size()),
                    Exit.DONE);
            return indices;
        } catch (Failure e) {
            find(pipeline, "failed", e.problem().toString(), Exit.FAILED);
            return List.of();
        }
    }

    private void checkKeys(Site site, Pipeline pipeline, List<IndexSpec> indices) {
        Map<AlgoliaSettings, List<Setup>> byKey = indices.isEmpty()
                ? Map.of(pipeline.algolia(), List.of())
                : Setup.of(pipeline.indexing(), indices).stream()
                        .collect(Collectors.groupingBy(setup -> pipeline.algoliaOf(setup.index())));
        byKey.forEach((algolia, own) -> {
            try {
                List<KeyCheck.Lack> lacks =
                        KeyCheck.of(site.applications().apply(algolia).rights(), own);
                pipeline.storefront()
                        .map(storefront -> algolia.with(
                                new IndexSpec.Credentials(algolia.appId(), storefront.searchKeyOf(algolia.appId()))))
                        .flatMap(searching -> KeyCheck.ofSearchKey(
                                site.applications().apply(searching).rights()))
                        .ifPresent(fault -> find(pipeline, "failed", fault.toString(), Exit.FAILED));
                lacks.forEach(lack -> find(
                        pipeline,
                        lack.vital() ? "failed" : "warning",
                        lack.problem().toString(),
                        lack.vital() ? Exit.FAILED : Exit.DONE));
                if (lacks.isEmpty()) {
                    find(
                            pipeline,
                            "ok",
                            "the key for " + algolia.identity() + " has every right that is needed",
                            Exit.DONE);
                }
            } catch (Failure e) {
                find(pipeline, "failed", e.problem().toString(), Exit.FAILED);
            }
        });
    }

    private void find(Pipeline pipeline, String level, String text, int code) {
        say("  " + level + ": " + text);
        resultOf(pipeline.name())
                .withArrayProperty("findings")
                .addObject()
                .put("level", level)
                .put("text", text);
        exit = Exit.worse(exit, code);
    }
}
