package dev.camelia.app;

import dev.camelia.algolia.Applications;
import dev.camelia.cli.Installation;
import dev.camelia.config.Configuration;
import dev.camelia.config.LiveConfiguration;
import dev.camelia.console.Console;
import dev.camelia.console.monitor.Monitor;
import dev.camelia.routes.ClearEndpoint;
import dev.camelia.routes.Cluster;
import dev.camelia.routes.EventGridEndpoint;
import dev.camelia.routes.Fleet;
import dev.camelia.routes.Mode;
import dev.camelia.routes.Roster;
import dev.camelia.state.Database;
import dev.camelia.storefront.StorefrontBeans;
import java.time.Clock;
import org.apache.camel.CamelContext;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** The parts of the service. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@org.springframework.scheduling.annotation.EnableScheduling
@Import({
    EventGridEndpoint.class,
    ClearEndpoint.class,
    Console.class,
    Monitor.class,
    Reloading.class,
    StorefrontBeans.class
})
class ServiceBeans {
    @Bean
    Clock clock(Installation installation) {
        return installation.clock();
    }

    @Bean
    Database database(Configuration config) {
        return Database.open(config.state());
    }

    @Bean
    LiveConfiguration liveConfiguration(Configuration config) {
        return new LiveConfiguration(config);
    }

    /** A node that cannot read the state can neither take a webhook nor show a page. */
    @Bean
    org.springframework.boot.health.contributor.HealthIndicator stateHealthIndicator(Database database) {
        return () -> org.springframework.boot.health.contributor.Health.up()
                .withDetail("pipelines", database.pipelineNames().size())
                .build();
    }

    @Bean
    Applications applications() {
        return new Applications();
    }

    @Bean
    Fleet fleet(
            CamelContext camel,
            Installation installation,
            Configuration config,
            Database database,
            Applications applications) {
        return new Fleet(
                camel,
                Mode.SERVICE,
                new Fleet.Surroundings(
                        database,
                        installation.clock(),
                        applications,
                        installation.folders().get(),
                        config.file().resolveSibling("routes")));
    }

    @Bean
    Roster roster(Fleet fleet, Installation installation, Configuration config, Database database) {
        return new Roster(
                fleet,
                database.jobTables().map(Cluster::new),
                config.pipelines().keySet().stream()
                        .map(name -> Reloading.assemble(installation, config, name))
                        .toList());
    }
}
