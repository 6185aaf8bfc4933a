package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.model.Text;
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
        @Parameters(paramLabel = "<pipeline>")
        String name = "";

        abstract void decide(Requests requests);

        @Override
        protected int run() throws InterruptedException {
            try (Site site = site()) {
                Following.refuseIfOtherwiseDefined(site, site.pipeline(name));
                decide(site.requests(name));
                return sync(site, List.of(name));
            }
        }

        void list(String verb, List<Hold> holds, String ifNone) {
            ArrayNode json = resultOf(name).putArray(verb);
            for (Hold hold : holds) {
                say(verb + ": " + hold.problem().cause());
                json.add(hold.problem().cause());
            }
            if (holds.isEmpty()) {
                say(ifNone);
            }
        }
    }

    @Command(name = "approve", description = "Let held deletions or losses through, as far as they were shown to you.")
    static final class Approve extends Decision {
        @Override
        void decide(Requests requests) {
            list(
                    "approved",
                    requests.approve(),
                    "Nothing that has been shown awaits approval. If something is shown below, run approve again.");
        }
    }

    @Command(name = "retry", description = "Try held records and files again.")
    static final class Retry extends Decision {
        @Override
        void decide(Requests requests) {
            requests.retry();
        }
    }

    @Command(
            name = "skip",
            description = "Pass over lost or unreadable input. Its changes are missing until a full export.")
    static final class Skip extends Decision {
        @Override
        void decide(Requests requests) {
            list("skipped", requests.skip(), "No input is held.");
        }
    }

    @Command(
            name = "ack",
            description = "Accept what is held as known, so that it no longer alerts or sets the exit code.")
    static final class Ack extends Subcommand {
        @Parameters(paramLabel = "<pipeline>")
        String name = "";

        @Override
        protected int run() {
            try (Site site = site()) {
                int holds = site.requests(name).acknowledge();
                say(name + ": " + Text.count(holds, "hold") + " acknowledged.");
                resultOf(name).put("acknowledged", holds);
                return Exit.DONE;
            }
        }
    }
}
