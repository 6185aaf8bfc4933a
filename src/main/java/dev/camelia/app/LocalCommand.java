package dev.camelia.app;

import dev.camelia.cli.Exit;
import dev.camelia.cli.Subcommand;
import dev.camelia.config.Limits;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.local.LocalOptions;
import dev.camelia.model.Failure;
import java.io.UncheckedIOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "local", description = "Run the local Algolia, a stand-in for development that keeps all in memory.")
final class LocalCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "<n>", description = "The port (default: 8181). 0 picks a free one.")
    int port = 8181;

    @Option(names = "--host", paramLabel = "<address>", description = "The address to listen on (default: 127.0.0.1).")
    String host = "127.0.0.1";

    @Option(names = "--latency", paramLabel = "<ms>", description = "A delay added to every call.")
    long latency;

    @Option(
            names = "--publish-delay",
            paramLabel = "<ms>",
            description = "How long a write takes to become searchable.")
    long publishDelay;

    @Option(
            names = "--max-record-bytes",
            paramLabel = "<n>",
            description = "The largest record that it takes (default: 100000).")
    int maxRecordBytes = 100_000;

    @Override
    protected int run() throws InterruptedException {
        Limits.within("--port", port, 0, 65_535);
        try (LocalAlgolia algolia = start(LocalOptions.defaults()
                .withHost(host)
                .withPort(port)
                .withLatency(Duration.ofMillis(latency))
                .withPublishDelay(Duration.ofMillis(publishDelay))
                .withMaxRecordBytes(maxRecordBytes))) {
            say("The local Algolia is at " + algolia.url() + ", with app-id " + LocalAlgolia.APP_ID + " and api-key "
                    + LocalAlgolia.ADMIN_KEY + ".");
            result().put("url", algolia.url().toString());
            printResult();
            Thread.currentThread().join();
            return Exit.DONE;
        }
    }

    static LocalAlgolia start(LocalOptions options) {
        try {
            return LocalAlgolia.start(options);
        } catch (UncheckedIOException | IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()), "Choose another port with --port.");
        }
    }
}
