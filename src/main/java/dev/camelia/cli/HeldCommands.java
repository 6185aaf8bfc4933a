package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.model.Text;
import dev.camelia.state.Actions;
import dev.camelia.state.Hold;
import dev.camelia.sync.Requests;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The four answers to something held. */
final class HeldCommands {
    private HeldCommands() {}

    /** Stores an operator's decision, and has it carried out. */
    abstract static class Decision extends RunningCommand {
        @Parameters(paramLabel = "<pipeline>", description = "Its name, as status shows it.")
        String name = "";

        /** Returns what was decided, in the words of the list of actions. */
        abstract String decide(Requests requests);

        @Override
        protected int run() throws InterruptedException {
            try (Site site = site()) {
                Following.refuseIfOtherwiseDefined(site, site.pipeline(name));
                return sync(site, List.of(name), decide(site.requests(name)));
            }
        }

        String list(String verb, List<Hold> holds, String ifNone) {
            ArrayNode json = resultOf(name).putArray(verb);
            for (Hold hold : holds) {
                say(verb + ": " + hold.problem().cause());
                json.add(hold.problem().cause());
            }
            if (holds.isEmpty()) {
                say(ifNone);
            }
            return Actions.about(typed(), holds);
        }
    }

    @Command(name = "approve", description = "Let through the held deletions or losses that status or sync has listed.")
    static final class Approve extends Decision {
        @Override
        String decide(Requests requests) {
            return list(
                    "approved",
                    requests.approve(),
                    "Nothing was approved: approve covers only what has been listed before. If something is listed below, read it and approve again.");
        }
    }

    @Command(name = "retry", description = "Try held records and files again.")
    static final class Retry extends Decision {
        @Override
        String decide(Requests requests) {
            requests.retry();
            return typed();
        }
    }

    @Command(
            name = "skip",
            description = "Pass over lost or unreadable input. Its changes are missing until a full export.")
    static final class Skip extends Decision {
        @Override
        String decide(Requests requests) {
            return list("skipped", requests.skip(), "No input is held.");
        }
    }

    @Command(
            name = "ack",
            description = "Accept what is held as known, so that it no longer alerts or sets the exit code.")
    static final class Ack extends Subcommand {
        @Parameters(paramLabel = "<pipeline>", description = "Its name, as status shows it.")
        String name = "";

        @Override
        protected int run() {
            try (Site site = site()) {
                int holds = site.requests(name).acknowledge();
                site.note(name, "acknowledge " + Text.count(holds, "hold"));
                say(name + ": " + Text.count(holds, "hold") + " acknowledged.");
                resultOf(name).put("acknowledged", holds);
                return Exit.DONE;
            }
        }
    }
}
