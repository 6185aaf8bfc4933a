package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.algolia.Application;
import dev.camelia.algolia.Task;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.Changes;
import dev.camelia.upkeep.Replicas;
import dev.camelia.upkeep.Setup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replicas",
        description = "Look after the sort replicas.",
        subcommands = {
            ReplicaCommands.Sync.class,
            ReplicaCommands.Rebuild.class,
            ReplicaCommands.Delete.class,
            ReplicaCommands.DisableVirtual.class
        })
final class ReplicaCommands {
    abstract static class OnReplicas extends Removing {
        @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
        List<String> pipelines = new ArrayList<>();

        /** Returns the tasks that it leaves running. */
        abstract List<Task> act(Replicas replicas) throws IOException;

        @Override
        protected int run() throws IOException {
            try (Site site = site()) {
                for (String name : site.names(pipelines)) {
                    Pipeline pipeline = site.pipelineForUpkeep(name);
                    ArrayNode done = resultOf(name).putArray("changes");
                    Changes changes = new Changes(false, change -> {
                        if (done.isEmpty()) {
                            site.note(name, typed());
                        }
                        say(name + ": " + change);
                        done.add(change);
                    });
                    for (Setup setup : site.setups(pipeline)) {
                        Application application = site.applications().apply(pipeline.algoliaOf(setup.index()));
                        act(new Replicas(setup, application, site.store(name), changes))
                                .forEach(application.index(setup.index().name())::await);
                    }
                    if (done.isEmpty()) {
                        site.note(name, typed());
                        say(name + ": nothing to change.");
                    }
                }
                return Exit.DONE;
            }
        }

        void delete(Replicas replicas, boolean onlyUnused, String then) throws IOException {
            List<String> names = replicas.ours(onlyUnused);
            if (!names.isEmpty()) {
                confirm("delete " + String.join(", ", names) + then);
                replicas.delete(names);
            }
        }
    }

    @Command(name = "sync", description = "Make the replicas match the sorts. Every sync does that too.")
    static final class Sync extends OnReplicas {
        @Override
        List<Task> act(Replicas replicas) {
            return replicas.sync();
        }
    }

    @Command(name = "rebuild", description = "Delete our replicas and make them again.")
    static final class Rebuild extends OnReplicas {
        @Override
        List<Task> act(Replicas replicas) throws IOException {
            delete(replicas, false, " and make those that are wanted again; sorting fails meanwhile");
            return replicas.sync();
        }
    }

    @Command(
            name = "delete",
            description = "Delete our replicas. Those whose sorts are still configured return with the next sync.")
    static final class Delete extends OnReplicas {
        @Option(names = "--unused", description = "Only those that no sort needs any more.")
        boolean unused;

        @Override
        List<Task> act(Replicas replicas) throws IOException {
            delete(replicas, unused, "");
            return List.of();
        }
    }

    @Command(name = "disable-virtual", description = "Serve every sort by a standard replica from now on.")
    static final class DisableVirtual extends OnReplicas {
        @Option(names = "--undo", description = "Follow the sorts' own settings again.")
        boolean undo;

        @Override
        List<Task> act(Replicas replicas) throws IOException {
            if (!replicas.ours(false).isEmpty()) {
                confirm("replace those of " + String.join(", ", replicas.ours(false))
                        + " that are of the other kind; standard replicas count as records");
            }
            replicas.disableVirtual(!undo);
            return replicas.sync();
        }
    }
}
