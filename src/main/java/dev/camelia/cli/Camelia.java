package dev.camelia.cli;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.convert.DurationStyle;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line as a whole. */
@Command(
        name = "camelia",
        description = "Keeps Algolia indices equal to a catalog.",
        footer = {
            "",
            "Try it:      camelia demo",
            "Your data:   camelia init products.csv, then camelia sync",
            "Options:     camelia COMMAND --help",
            "Exit codes:  0 done, 1 failed, 2 bad usage, 3 something is held or differs"
        },
        versionProvider = Camelia.Version.class,
        synopsisSubcommandLabel = "COMMAND")
public final class Camelia {
    private static final Logger LOG = LoggerFactory.getLogger(Camelia.class);

    private static final List<Class<?>> COMMANDS = List.of(
            InitCommand.class,
            CheckCommand.class,
            SyncCommand.class,
            ReindexCommand.class,
            VerifyCommand.class,
            PreviewCommand.class,
            StatusCommand.class,
            ExplainCommand.class,
            HeldCommands.Approve.class,
            HeldCommands.Retry.class,
            HeldCommands.Skip.class,
            HeldCommands.Ack.class,
            PauseCommands.Pause.class,
            PauseCommands.Resume.class,
            ReloadCommand.class,
            QueueCommands.class,
            ReplicaCommands.class,
            SynonymCommands.class,
            BatchingCommands.class,
            PipelineCommands.class,
            StateCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "camelia " + Objects.toString(Camelia.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }

    final Installation installation;

    final BufferedReader in;

    private Camelia(Installation installation, Reader in) {
        this.in = new BufferedReader(in);
        this.installation = installation;
    }

    /** @param launchers the commands that start servers */
    public static int run(
            Installation installation,
            List<Class<?>> launchers,
            Reader in,
            PrintWriter out,
            PrintWriter err,
            String... args) {
        CommandLine line = new CommandLine(new Camelia(installation, in));
        List<Class<?>> all =
                Stream.concat(launchers.stream(), COMMANDS.stream()).toList();
        // Reading every command's options takes a noticeable part of a short run.
        List<Class<?>> named = all.stream()
                .filter(command -> args.length > 0
                        && command != CompletionCommand.class
                        && command.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        (named.isEmpty() ? all : named).forEach(line::addSubcommand);
        line.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setUsageHelpAutoWidth(false)
                .setUsageHelpWidth(100)
                .registerConverter(
                        Duration.class,
                        Misuse.expecting(
                                "a duration such as 30s or 5m",
                                text -> DurationStyle.detectAndParse(text, ChronoUnit.SECONDS)))
                .registerConverter(
                        OffsetDateTime.class,
                        Misuse.expecting("a moment such as 2027-03-01T09:00:00Z", OffsetDateTime::parse))
                .registerConverter(Integer.class, Misuse.expecting("a whole number", Integer::valueOf))
                .registerConverter(int.class, Misuse.expecting("a whole number", Integer::valueOf))
                .registerConverter(long.class, Misuse.expecting("a whole number", Long::valueOf))
                .setParameterExceptionHandler(Misuse::tell)
                .setExecutionExceptionHandler((thrown, command, parsed) -> failure(thrown, command));
        try {
            return line.execute(spelledOut(args));
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** {@code help sync} and {@code version} are what people try first. */
    private static String[] spelledOut(String[] args) {
        if (args.length == 0 || args[0].equals("help")) {
            return Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new);
        }
        return args[0].equals("version") ? new String[] {"--version"} : args;
    }

    private static int failure(Exception thrown, CommandLine command) {
        Optional<Failure> known = Failure.within(thrown);
        if (known.isEmpty()) {
            LOG.error("unexpected failure", thrown);
        }
        Problem problem = Failure.problemOf(thrown);
        command.getErr().println("camelia: " + problem);
        if (command.getCommand() instanceof Subcommand subcommand && subcommand.json) {
            command.getOut().println(Json.object().put("error", problem.cause()).put("remedy", problem.remedy()));
        }
        return known.filter(BadUsage.class::isInstance).isPresent() ? Exit.BAD_USAGE : Exit.FAILED;
    }
}
