package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.RemoteIndex;
import dev.camelia.algolia.RemoteIndex.Entries;
import dev.camelia.model.Text;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.DuplicateSynonyms;
import dev.camelia.upkeep.Setup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "synonyms", description = "Look after synonyms.", subcommands = SynonymCommands.Dedupe.class)
final class SynonymCommands {
    @Command(name = "dedupe", description = "Delete synonyms that repeat another of the same kind.")
    static final class Dedupe extends Removing {
        @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
        List<String> pipelines = new ArrayList<>();

        @Override
        protected int run() throws IOException {
            try (Site site = site()) {
                for (String name : site.names(pipelines)) {
                    Pipeline pipeline = site.pipelineForUpkeep(name);
                    for (Setup setup : site.setups(pipeline)) {
                        RemoteIndex index = site.applications()
                                .apply(pipeline.algoliaOf(setup.index()))
                                .index(setup.index().name());
                        Map<String, ObjectNode> all = index.all(Entries.SYNONYMS);
                        List<String> repeats =
                                DuplicateSynonyms.in(all, setup.synonyms().keySet());
                        if (!repeats.isEmpty()) {
                            confirm("delete " + Text.count(repeats.size(), "synonym") + " from " + index.name() + ": "
                                    + Text.some(repeats, repeats.size()));
                            site.note(
                                    name,
                                    typed() + ": " + Text.count(repeats.size(), "synonym") + " of " + index.name());
                            index.await(repeats.stream()
                                    .map(id -> index.delete(Entries.SYNONYMS, id, true))
                                    .toList()
                                    .get(repeats.size() - 1));
                        }
                        say(index.name() + ": deleted " + Text.number(repeats.size()) + " of "
                                + Text.count(all.size(), "synonym"));
                        repeats.forEach(resultOf(name).putArray(index.name())::add);
                    }
                }
                return Exit.DONE;
            }
        }
    }
}
