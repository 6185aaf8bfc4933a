package dev.camelia.cli;

import dev.camelia.model.BadUsage;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.Option;

/** An upkeep command that removes something. It says what, and asks. */
abstract class Removing extends Subcommand {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    boolean yes;

    /** These commands follow no run, but scripts may give the same options to every command. */
    @Option(names = "--timeout", hidden = true)
    Duration timeout = Duration.ZERO;

    /** @throws BadUsage unless the answer is yes */
    final void confirm(String what) throws IOException {
        if (yes) {
            return;
        }
        err().print("This will " + what + ". Go on? [y/N] ");
        err().flush();
        String answer = in().readLine();
        if (answer == null || !answer.strip().toLowerCase(Locale.ROOT).matches("y|yes")) {
            err().println();
            throw new BadUsage("nothing was changed", "Answer y, or add --yes.");
        }
    }
}
