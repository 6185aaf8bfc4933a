package dev.camelia.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.cli.Exit;
import dev.camelia.cli.Installation;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.local.LocalOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** A short run through the common commands, so that the launcher can archive the classes that they load. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("camelia");
        try (LocalAlgolia algolia = LocalAlgolia.start(LocalOptions.defaults().withPort(0))) {
            Files.writeString(folder.resolve("feed.csv"), "objectID,name\n1,<b>Tent</b>\n");
            Path config = Files.writeString(folder.resolve("camelia.yml"), """
                    server: {port: 0}
                    algolia: {app-id: %s, api-key: %s, url: "%s"}
                    pipelines:
                      feed:
                        settle: 1ms
                        source: {type: feed, snapshots: feed.csv}
                    """.formatted(
                            LocalAlgolia.APP_ID, LocalAlgolia.ADMIN_KEY, algolia.url()));
            PrintWriter out = new PrintWriter(System.out, true, UTF_8);
            for (String command : List.of("--help", "sync", "status")) {
                Main.run(
                        Map.of(),
                        Clock.systemUTC(),
                        Reader.nullReader(),
                        out,
                        out,
                        command,
                        "--config",
                        config.toString());
            }
            Installation installation = Main.installation(Map.of(), Clock.systemUTC());
            Service.start(installation, installation.read(config)).close();
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
        System.exit(Exit.DONE);
    }
}
