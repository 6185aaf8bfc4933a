package dev.camelia.app;

import dev.camelia.cli.Installation;
import dev.camelia.config.Configuration;
import dev.camelia.model.Failure;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.NestedExceptionUtils;

/** The running service: Spring Boot, Camel and every pipeline of one configuration. */
public final class Service implements AutoCloseable {
    private final ConfigurableApplicationContext spring;
    private final CountDownLatch closed = new CountDownLatch(1);

    private Service(ConfigurableApplicationContext spring) {
        this.spring = spring;
        spring.addApplicationListener(event -> {
            if (event instanceof ContextClosedEvent) {
                closed.countDown();
            }
        });
    }

    public static Service start(Installation installation, Configuration config) {
        Service service = start(installation, config, context -> {});
        service.spring.registerShutdownHook();
        return service;
    }

    /** The caller closes it, also when the process is told to end. */
    static Service start(
            Installation installation, Configuration config, Consumer<GenericApplicationContext> additions) {
        // Missing credentials are found before anything starts.
        config.pipelines().keySet().forEach(config::algoliaOf);
        SpringApplication application = new SpringApplication(ServiceBeans.class);
        application.setRegisterShutdownHook(false);
        application.setDefaultProperties(Map.of(
                "camelia.logs", config.server().logs().name().toLowerCase(Locale.ROOT),
                "server.address", config.server().host(),
                "server.port", config.server().port()));
        application.addInitializers((GenericApplicationContext context) -> {
            context.registerBean(Installation.class, () -> installation);
            context.registerBean(Configuration.class, () -> config);
            additions.accept(context);
        });
        try {
            return new Service(application.run("--spring.config.location=classpath:/application.yml,optional:"
                    + config.file().resolveSibling("application.yml").toUri()));
        } catch (RuntimeException e) {
            if (NestedExceptionUtils.getMostSpecificCause(e) instanceof java.net.SocketException
                    || e.getCause() instanceof PortInUseException) {
                throw new Failure(
                        "the service cannot listen on " + config.server().host() + ":"
                                + config.server().port()
                                + config.server()
                                        .publicPort()
                                        .map(second -> " and port " + second)
                                        .orElse("") + ": "
                                + NestedExceptionUtils.getMostSpecificCause(e).getMessage(),
                        "Stop what uses that port, or set server.port.");
            }
            throw Failure.within(e).map(RuntimeException.class::cast).orElse(e);
        }
    }

    public URI url() {
        String host = spring.getEnvironment().getRequiredProperty("server.address");
        return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + spring.getEnvironment().getRequiredProperty("local.server.port") + "/");
    }

    public <T> T bean(Class<T> type) {
        return spring.getBean(type);
    }

    /** Returns once the service is being shut down. */
    public void await() throws InterruptedException {
        closed.await();
    }

    @Override
    public void close() {
        spring.close();
    }
}
