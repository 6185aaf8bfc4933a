package dev.camelia.cli;

import static java.util.Objects.requireNonNull;

import dev.camelia.config.SourceType;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a commented configuration that fits a file, a folder or a database.")
final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "<file or folder>", description = "Your feed, your exports, or a JDBC URL.")
    String target = "";

    @Option(names = "--force", description = "Replace the configuration if there is one.")
    boolean force;

    @Option(names = "--local", description = "Point it at the local Algolia, for a try without an account.")
    boolean local;

    @Override
    protected int run() {
        Path folder = requireNonNull(configFile.toAbsolutePath().normalize().getParent());
        if (!target.contains(":") && !Files.exists(Path.of(target))) {
            throw new BadUsage("there is no file or folder " + target, "Check the path.");
        }
        SourceType.Draft draft = installation().sourceTypes().stream()
                // A feed is whatever the particular systems do not recognise as theirs.
                .sorted(Comparator.comparing(type -> type.name().equals("feed")))
                .flatMap(type -> type.draft(target, folder).stream())
                .findFirst()
                .orElseThrow(() -> new BadUsage(
                        "no source knows what to make of that",
                        "Name a CSV, JSON, NDJSON or XML file, a folder of them or of SFCC exports, or a JDBC URL."));
        write(folder, draft);
        draft.findings().forEach(this::say);
        say("Wrote " + configFile + ".");
        say("Next: " + (local ? "start camelia local" : "set ALGOLIA_APP_ID and ALGOLIA_API_KEY") + ", then run "
                + command("sync") + ".");
        draft.findings()
                .forEach(result().put("config", configFile.toString())
                        .put("pipeline", draft.pipeline())
                        .putArray("findings")::add);
        return Exit.DONE;
    }

    private void write(Path folder, SourceType.Draft draft) {
        String algolia = local ? """
                app-id: local
                api-key: local-admin-key
                url: http://127.0.0.1:8181   # the local Algolia; remove this line for the real one
                """ : """
                app-id: ${ALGOLIA_APP_ID}
                api-key: ${ALGOLIA_API_KEY}
                # url: http://127.0.0.1:8181   # to try it against camelia local
                """;
        String text = """
                # Paths are relative to this file. docs/configuration.md describes every key.
                state: %s   # what Camelia has sent; keep this folder
                algolia:
                %spipelines:
                  %s:
                %s""".formatted(
                        folder.endsWith("config") ? "../state" : "state",
                        algolia.indent(2),
                        draft.pipeline(),
                        draft.yaml().indent(4));
        try {
            Files.createDirectories(folder);
            if (force) {
                Files.deleteIfExists(configFile);
            }
            Files.writeString(configFile, text, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new BadUsage(
                    configFile + " exists already", "Name another file with --config, or replace it with --force.");
        } catch (IOException e) {
            throw new Failure(configFile + " cannot be written: " + e, "Name another file with --config.");
        }
    }
}
