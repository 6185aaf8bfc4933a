package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.model.Lane;
import dev.camelia.model.Text;
import dev.camelia.state.UnitQueue;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "queue",
        description = "Look at or work off what waits to be sent.",
        subcommands = {QueueCommands.Show.class, QueueCommands.Work.class, QueueCommands.Clear.class})
final class QueueCommands {
    @Command(name = "list", description = "Show the waiting changes and the coming timers, earliest first.")
    static final class Show extends Subcommand {
        @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
        List<String> pipelines = new ArrayList<>();

        @Option(
                names = "--limit",
                paramLabel = "<n>",
                description = "The most to show of changes, and of bulk work (default: 20).")
        int limit = 20;

        @Override
        protected int run() {
            try (Site site = site()) {
                Instant now = site.clock().instant();
                for (String name : site.names(pipelines)) {
                    site.store(name).inspect(tables -> show(name, tables.queue(), now));
                }
                return Exit.DONE;
            }
        }

        private void show(String name, UnitQueue queue, Instant now) {
            say(name + ": " + Text.count(queue.backlog(now), "unit") + " waiting");
            ArrayNode units = resultOf(name).put("backlog", queue.backlog(now)).putArray("units");
            for (Lane lane : Lane.values()) {
                for (UnitQueue.Marked marked : queue.upcoming(lane, Math.max(0, limit))) {
                    Instant due = Instant.ofEpochMilli(marked.due());
                    String kind = due.isAfter(now) ? "timer" : lane.name().toLowerCase(Locale.ROOT);
                    say("  " + due + "  " + kind + "  " + Text.shorten(marked.unit(), 200));
                    units.addObject()
                            .put("unit", marked.unit())
                            .put("kind", kind)
                            .put("due", due.toString());
                }
            }
        }
    }

    @Command(name = "process", description = "Send what waits, as a sync does.")
    static final class Work extends RunningCommand {
        @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
        List<String> pipelines = new ArrayList<>();

        @Override
        protected int run() throws InterruptedException {
            try (Site site = site()) {
                return sync(site, site.names(pipelines), typed());
            }
        }
    }

    @Command(
            name = "clear",
            description = "Empty the queue. The next sync compares everything instead, so nothing is lost.")
    static final class Clear extends Removing {
        @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
        List<String> pipelines = new ArrayList<>();

        @Override
        protected int run() throws IOException {
            try (Site site = site()) {
                for (String name : site.names(pipelines)) {
                    confirm("drop the "
                            + Text.count(
                                    site.store(name)
                                            .read(tables -> tables.queue()
                                                    .backlog(site.clock().instant())),
                                    "waiting unit")
                            + " of " + name);
                    int cleared = site.requests(name).clearQueue();
                    site.note(name, typed());
                    say(name + ": dropped " + Text.count(cleared, "unit")
                            + ". Everything is compared again before the next sync ends.");
                    resultOf(name).put("cleared", cleared);
                }
                return Exit.DONE;
            }
        }
    }
}
