package dev.camelia.app;

import dev.camelia.cli.Exit;
import dev.camelia.cli.Subcommand;
import picocli.CommandLine.Command;

@Command(name = "run", description = "Run the service: follow every source until stopped.")
final class RunCommand extends Subcommand {
    @Override
    protected int run() throws InterruptedException {
        Service service = Service.start(installation(), installation().read(configFile));
        say("Camelia is running at " + service.url());
        result().put("url", service.url().toString());
        printResult();
        service.await();
        return Exit.DONE;
    }
}
