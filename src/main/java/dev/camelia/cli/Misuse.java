package dev.camelia.cli;

import dev.camelia.model.Text;
import java.io.PrintWriter;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line, and what to type instead. */
final class Misuse {
    private Misuse() {}

    static int tell(ParameterException thrown, String[] args) {
        CommandLine command = thrown.getCommandLine();
        PrintWriter err = command.getErr();
        String name = command.getCommandSpec().qualifiedName();
        boolean group = !command.getSubcommands().isEmpty();
        if (group && thrown instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (word.equals("--json") || word.startsWith("--config")) {
                err.println("camelia: " + word + " goes after the command's name.");
            } else {
                err.println(name + ": there is no " + (unmatched.isUnknownOption() ? "option " : "command ")
                        + Text.quote(word) + ".");
                unmatched.printSuggestions(err);
            }
        } else if (group) {
            err.println(name + " needs one of: "
                    + String.join(", ", command.getSubcommands().keySet()) + ".");
        } else if (thrown instanceof UnmatchedArgumentException unmatched && !unmatched.isUnknownOption()) {
            err.println(name + ": " + Text.quote(unmatched.getUnmatched().get(0)) + " is one word too many.");
        } else {
            err.println(name + ": " + String.valueOf(thrown.getMessage()).replaceFirst("^Error: ", ""));
            UnmatchedArgumentException.printSuggestions(thrown, err);
        }
        if (thrown instanceof MissingParameterException missing
                && missing.getMissing().stream()
                        .anyMatch(wanted -> wanted.paramLabel().equals("<pipeline>"))) {
            err.println("camelia status lists the pipelines.");
        }
        err.println("See " + name + " --help.");
        return Exit.BAD_USAGE;
    }

    /** Without this, a value that cannot be read is reported with the name of a Java class. */
    static <T> CommandLine.ITypeConverter<T> expecting(String kind, Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException | java.time.DateTimeException e) {
                throw new CommandLine.TypeConversionException(Text.quote(text) + " is not " + kind + ".");
            }
        };
    }
}
