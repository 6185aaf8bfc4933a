package dev.camelia.cli;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.Text;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Lease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Upkeep of the state itself. */
@Command(
        name = "state",
        description = "Back the state up, or move it to PostgreSQL.",
        subcommands = {StateCommand.Backup.class, StateCommand.Import.class})
final class StateCommand {
    @Command(
            name = "backup",
            description = "Copy the state, as of one moment, into a folder. The service may go on running.")
    static final class Backup extends Subcommand {
        @Parameters(paramLabel = "<folder>", description = "A new folder for the copy.")
        Path folder = Path.of("");

        @Override
        protected int run() throws IOException {
            String state = installation().read(configFile).state();
            if (!Database.existsIn(state)) {
                throw new BadUsage("there is no state in " + state, "Check the state setting.");
            } else if (Database.existsIn(folder.toAbsolutePath().toString())) {
                throw new BadUsage(folder + " has a state already", "Name a new folder.");
            }
            Database.backUp(state, Files.createDirectories(folder).toAbsolutePath());
            say("The backup is in " + folder + ".");
            result().put("backup", folder.toAbsolutePath().toString());
            return Exit.DONE;
        }
    }

    @Command(
            name = "import",
            description =
                    "Copy a folder's state into the PostgreSQL that the configuration names, so that nothing is sent again.")
    static final class Import extends Subcommand {
        @Parameters(paramLabel = "<folder>", description = "Where the state has been. It is left as it is.")
        Path folder = Path.of("");

        @Override
        protected int run() {
            try (Site site = site()) {
                if (!Database.isShared(site.config().state())) {
                    throw new BadUsage(
                            configFile + " keeps the state in a folder",
                            "Set state to the jdbc:postgresql: URL first.");
                }
                if (!Database.existsIn(folder.toAbsolutePath().toString())) {
                    throw new BadUsage("there is no state in " + folder, "Name the folder that holds state.db.");
                }
                try (Database old = Database.open(folder)) {
                    List<String> names = old.pipelineNames();
                    names.forEach(name -> refuseIfRunning(old.pipeline(name), site.clock()));
                    site.database().importFrom(old);
                    site.note("", typed() + " from " + folder);
                    say("Imported " + Text.count(names.size(), "pipeline") + ". Do not run with " + folder
                            + " again, as it will not know what is sent from now on.");
                    names.forEach(result().putArray("imported")::add);
                }
                return Exit.DONE;
            }
        }

        private static void refuseIfRunning(PipelineStore store, Clock clock) {
            store.read(tables -> Lease.holder(tables, clock)).ifPresent(holder -> {
                throw new Failure(
                        holder + " is running " + store.name(), "Stop it first, or the copy would be out of date.");
            });
        }
    }
}
