package dev.camelia.bench.baseline;

import org.apache.camel.CamelContext;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** Spring Boot and Camel with no route and no web server: it starts and stops. */
@EnableAutoConfiguration
public class EmptyApplication {
    public static void main(String[] args) {
        try (var spring = new SpringApplicationBuilder(EmptyApplication.class)
                .web(WebApplicationType.NONE)
                .run(args)) {
            if (!spring.getBean(CamelContext.class).isStarted()) {
                throw new IllegalStateException("Camel did not start");
            }
        }
    }
}
