package dev.camelia.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print a script for tab completion in bash and zsh.")
final class CompletionCommand extends Subcommand {
    @Override
    protected int run() {
        say(AutoComplete.bash("camelia", commandLine()));
        return Exit.DONE;
    }
}
