package dev.camelia.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command has: the configuration file, and a result as text or as JSON. */
public abstract class Subcommand implements Callable<Integer> {
    private static final Set<String> MANNERS = Set.of("--config", "--json", "--timeout", "--yes");

    @Option(names = "--config", paramLabel = "<file>", description = "The configuration (default: config/camelia.yml).")
    protected Path configFile = Path.of("config", "camelia.yml");

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Spec
    private @Nullable CommandSpec spec;

    private final ObjectNode result = Json.object();

    /** Returns the exit code. */
    protected abstract int run() throws Exception;

    @Override
    public final Integer call() throws Exception {
        int exit = run();
        printResult();
        return exit;
    }

    /** For a command that goes on after its result is known. */
    protected final void printResult() {
        if (json && !result.isEmpty()) {
            spec().commandLine().getOut().println(result.toPrettyString());
            result.removeAll();
        }
        spec().commandLine().getOut().flush();
    }

    private CommandSpec spec() {
        return requireNonNull(spec);
    }

    protected final Installation installation() {
        return ((Camelia) spec().root().userObject()).installation;
    }

    protected final Site site() {
        return new Site(installation(), installation().read(configFile));
    }

    /** One line of the text result. */
    protected final void say(String line) {
        if (!json) {
            spec().commandLine().getOut().println(line);
        }
    }

    /** The JSON result. */
    protected final ObjectNode result() {
        return result;
    }

    /** One pipeline's part of the JSON result. */
    final ObjectNode resultOf(String pipeline) {
        return result.withObjectProperty("pipelines").withObjectProperty(pipeline);
    }

    final BufferedReader in() {
        return ((Camelia) spec().root().userObject()).in;
    }

    final picocli.CommandLine commandLine() {
        return spec().root().commandLine();
    }

    final PrintWriter err() {
        return spec().commandLine().getErr();
    }

    /** This command with those of its options that say what it does, such as {@code reindex --only products}. */
    final String typed() {
        return spec().qualifiedName().substring(spec().root().name().length() + 1)
                + spec().commandLine().getParseResult().matchedOptionsSet().stream()
                        .filter(option -> !MANNERS.contains(option.longestName()))
                        .map(option -> " " + option.longestName()
                                + (option.arity().max() == 0
                                        ? ""
                                        : " " + String.join(",", option.originalStringValues())))
                        .collect(Collectors.joining());
    }

    /** The command that a user would type next, with the same configuration. */
    final String command(String words) {
        return "camelia " + words
                + (spec().findOption("--config").originalStringValues().isEmpty() ? "" : " --config " + configFile);
    }
}
