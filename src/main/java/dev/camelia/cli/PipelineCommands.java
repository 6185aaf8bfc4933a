package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.algolia.Application;
import dev.camelia.algolia.RemoteIndex;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.Text;
import dev.camelia.reindex.Plan;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Tables;
import dev.camelia.state.Targets;
import dev.camelia.sync.Lease;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Status;
import dev.camelia.upkeep.Orphans;
import dev.camelia.upkeep.Setup;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pipeline",
        description = "Tidy up after a change to the configuration.",
        subcommands = {PipelineCommands.Remove.class, PipelineCommands.Rename.class})
final class PipelineCommands {
    /** Holding the lease keeps a service from starting on it meanwhile. */
    private static Lease leaseOf(Site site, String name) {
        if (!site.database().pipelineNames().contains(name)) {
            throw new BadUsage(
                    "the state has no pipeline " + Text.quote(name),
                    "It has " + String.join(", ", site.database().pipelineNames()) + ".");
        }
        return Lease.take(site.database().pipeline(name), site.clock(), "")
                .orElseThrow(() -> new BadUsage(
                        name + " is running", "Take it out of the configuration, and reload or stop the service."));
    }

    @Command(
            name = "remove",
            description = "Forget a pipeline that has left the configuration, or else its orphaned indices.")
    static final class Remove extends Removing {
        @Parameters(paramLabel = "<pipeline>", description = "Its name, as status shows it.")
        String name = "";

        @Option(names = "--delete-records", description = "Also delete from Algolia the records that it wrote there.")
        boolean deleteRecords;

        @Override
        protected int run() throws IOException, InterruptedException {
            try (Site site = site()) {
                if (site.config().pipelines().containsKey(name)) {
                    List<Targets.Row> orphans =
                            Status.of(site.store(name), site.clock(), 0).orphans();
                    if (orphans.isEmpty()) {
                        throw new BadUsage(
                                name + " is still in " + site.config().file() + ", and has no orphaned index",
                                "Take it out of that file first.");
                    }
                    if (deleteRecords) {
                        refuseIfInUseAgain(site, orphans);
                    }
                    remove(site, site.store(name), orphans, "");
                } else {
                    try (Lease lease = leaseOf(site, name)) {
                        remove(
                                site,
                                lease.store(),
                                lease.store().read(tables -> tables.targets().all()),
                                "all the state of " + name + ", with ");
                        lease.store()
                                .read(Plan::of)
                                .ifPresent(plan ->
                                        plan.temporaries().forEach(index -> delete(site, lease.store(), index)));
                        lease.store().write(Tables::erase);
                        lease.store().sweepBodyFolder();
                    }
                }
                return Exit.DONE;
            }
        }

        /** What a reindex that was cut off has left. */
        private void delete(Site site, PipelineStore store, Plan.Temporary index) {
            if (store.read(tables -> tables.swaps().isLive(index.application(), index.name()))) {
                return;
            }
            try {
                RemoteIndex remote =
                        applicationOf(site, index.application(), index.name()).index(index.name());
                remote.await(remote.delete());
                say(index.name() + ": deleted, as the temporary index of an unfinished reindex.");
            } catch (Failure e) {
                say(index.name() + ": delete this temporary index in Algolia's dashboard, since "
                        + e.problem().cause() + ".");
            }
        }

        /** The state knows the indices of the last sync, and the file may have been changed back since. */
        private void refuseIfInUseAgain(Site site, List<Targets.Row> orphans) {
            Pipeline pipeline = site.pipelineForUpkeep(name);
            for (Setup setup : site.setups(pipeline)) {
                String application = pipeline.algoliaOf(setup.index()).identity();
                String index = setup.index().name();
                if (orphans.stream()
                        .anyMatch(orphan -> orphan.application().equals(application)
                                && orphan.name().equals(index))) {
                    throw new BadUsage(
                            site.config().file() + " has " + name + " fill " + index + " again, so nothing was deleted",
                            "Run " + command("sync") + " first, and see what status lists as orphaned then.");
                }
            }
        }

        private void remove(Site site, PipelineStore store, List<Targets.Row> indices, String also)
                throws IOException, InterruptedException {
            String listed = indices.stream()
                    .map(index -> index.name() + " (" + Text.count(index.records(), "record") + ")")
                    .collect(Collectors.joining(", "));
            confirm("forget " + also + "the ledger of " + (indices.isEmpty() ? "no index" : listed)
                    + (deleteRecords ? ", and delete those records from Algolia" : ""));
            site.note(name, typed() + (indices.isEmpty() ? "" : ": " + listed));
            Orphans orphans = new Orphans(store);
            ArrayNode removed =
                    resultOf(name).put("deletedRecords", deleteRecords).putArray("indices");
            for (Targets.Row index : indices) {
                boolean temporary = !store.read(tables -> tables.swaps().isLive(index.application(), index.name()));
                boolean deleting = deleteRecords && !temporary && !orphans.isPartial(index);
                long spared = deleting
                        ? orphans.deleteRecords(
                                index,
                                applicationOf(site, index.application(), index.name()),
                                site.config().neighboursOf(name))
                        : 0;
                orphans.forget(index);
                String except =
                        spared > 0 ? ", except " + Text.count(spared, "record") + " that another pipeline has" : "";
                if (!temporary) {
                    say(index.name() + ": forgotten"
                            + (deleting ? ", and its records deleted" + except + "." : "; Algolia keeps its records."));
                }
                removed.add(index.name());
            }
        }

        private static Application applicationOf(Site site, String application, String index) {
            return Stream.concat(
                            site.config().pipelines().keySet().stream().map(site.config()::algoliaOf),
                            Stream.of(true).map(last -> site.config().algolia().get()))
                    .filter(settings -> settings.identity().equals(application))
                    .findFirst()
                    .map(site.applications())
                    .orElseThrow(() -> new BadUsage(
                            "the configuration has no key for " + application + ", where " + index + " lies",
                            "Put it in the algolia block, or leave out --delete-records."));
        }
    }

    @Command(
            name = "rename",
            description = "Give a pipeline's state a new name, so that renaming it in the file resends nothing.")
    static final class Rename extends Subcommand {
        @Parameters(index = "0", paramLabel = "<old>", description = "The name that it had.")
        String from = "";

        @Parameters(index = "1", paramLabel = "<new>", description = "The name that it has in the configuration now.")
        String to = "";

        @Override
        protected int run() {
            try (Site site = site()) {
                if (!site.store(to).read(tables -> tables.targets().all()).isEmpty()) {
                    throw new BadUsage(
                            to + " has been synced already, so it has state of its own",
                            "Forget the old one with " + command("pipeline remove " + from) + ".");
                }
                try (Lease old = leaseOf(site, from);
                        Lease unused = leaseOf(site, to)) {
                    unused.store().write(Tables::erase);
                    old.store().write(tables -> tables.rename(to));
                }
                site.note(to, typed() + " from " + from);
                say("The state of " + from + " now belongs to " + to + ".");
                resultOf(to).put("renamedFrom", from);
                return Exit.DONE;
            }
        }
    }
}
