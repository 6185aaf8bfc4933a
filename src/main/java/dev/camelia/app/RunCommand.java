package dev.camelia.app;

import dev.camelia.cli.Exit;
import dev.camelia.cli.Subcommand;
import dev.camelia.config.Configuration;
import dev.camelia.console.access.Accounts;
import dev.camelia.console.access.PublicPort;
import picocli.CommandLine.Command;

@Command(name = "run", description = "Run the service: follow every source until stopped.")
final class RunCommand extends Subcommand {
    @Override
    protected int run() throws InterruptedException {
        Configuration config = installation().read(configFile);
        Service service = Service.start(installation(), config);
        say("Camelia is running at " + service.url());
        result().put("url", service.url().toString());
        service.bean(Accounts.class).passwordFile().ifPresent(file -> {
            say("Sign in as " + Accounts.ADMIN + ", with the password in " + file);
            result().put("passwordFile", file.toString());
        });
        service.bean(PublicPort.class).number().ifPresent(port -> {
            say("Health, the storefront and the webhooks are also on port " + port);
            result().put("publicPort", port);
        });
        config.pipelines()
                .forEach((name, pipeline) -> pipeline.storefront()
                        .ifPresent(storefront -> say("The search page of " + name + " is at " + service.url()
                                + "storefront/" + name + "/")));
        printResult();
        service.await();
        return Exit.DONE;
    }
}
