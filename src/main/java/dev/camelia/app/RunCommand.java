package dev.camelia.app;

import picocli.CommandLine.Command;
import dev.camelia.cli.Subcommand;
import dev.camelia.cli.Exit;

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
