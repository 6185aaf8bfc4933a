package dev.camelia.cli;

import dev.camelia.sync.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Stopping and restarting all writes. */
final class PauseCommands {
    private PauseCommands() {}

    abstract static class Switch extends Subcommand {
        @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
        List<String> pipelines = new ArrayList<>();

        int turn(boolean paused, Consumer<Requests> request, String outcome) {
            try (Site site = site()) {
                for (String name : site.names(pipelines)) {
                    request.accept(site.requests(name));
                    site.note(name, typed());
                    say(name + ": " + outcome);
                    resultOf(name).put("paused", paused);
                }
                return Exit.DONE;
            }
        }
    }

    @Command(name = "pause", description = "Stop all writes, across restarts. Input is still taken in.")
    static final class Pause extends Switch {
        @Override
        protected int run() {
            return turn(true, Requests::pause, "paused. Changes wait until " + command("resume") + ".");
        }
    }

    @Command(name = "resume", description = "Go on after a pause.")
    static final class Resume extends Switch {
        @Override
        protected int run() {
            return turn(false, Requests::resume, "resumed. The service, or the next sync, sends what has waited.");
        }
    }
}
