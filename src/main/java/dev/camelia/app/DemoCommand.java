package dev.camelia.app;

import dev.camelia.cli.Exit;
import dev.camelia.cli.Subcommand;
import dev.camelia.config.Limits;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Try it: a sample shop, a local Algolia and the console. Needs no account.")
final class DemoCommand extends Subcommand {
    private static final int USUAL_PORT = 8080;

    @Option(
            names = "--port",
            paramLabel = "<n>",
            description = "The console's port (default: 8080, or any if that is taken).")
    Optional<Integer> port = Optional.empty();

    @Override
    protected int run() throws IOException, InterruptedException {
        port.ifPresent(number -> Limits.within("--port", number, 0, 65_535));
        Demo demo = Demo.start(installation(), port.orElseGet(DemoCommand::usualPortIfFree), Duration.ofSeconds(2));
        Runtime.getRuntime().addShutdownHook(new Thread(demo::close));
        say("");
        say("The demo shop is open. This address signs you in:");
        say("");
        say("    " + demo.address());
        say("");
        say("Prices and stock change every few seconds. Soon an archive arrives broken and is mended,");
        say("and then the shop reindexes. The pipeline's page links to its search page.");
        say("Ctrl-C ends it and removes its files.");
        say("Commands work on it too: camelia status --config " + demo.configFile());
        result().put("url", demo.address().toString())
                .put("config", demo.configFile().toString());
        printResult();
        demo.service().await();
        return Exit.DONE;
    }

    private static int usualPortIfFree() {
        try (java.net.ServerSocket probe =
                new java.net.ServerSocket(USUAL_PORT, 1, java.net.InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException taken) {
            return 0;
        }
    }
}
