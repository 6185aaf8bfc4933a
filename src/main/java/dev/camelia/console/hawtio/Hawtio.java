package dev.camelia.console.hawtio;

import dev.camelia.model.Json;
import dev.camelia.state.Actions;
import dev.camelia.state.Database;
import java.security.Principal;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.jolokia.server.core.http.AgentServlet;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** Serves Hawtio's pages beside a Jolokia agent. Its own starter does not run on this Spring Boot. */
public class Hawtio implements WebMvcConfigurer {
    @Bean
    ServletRegistrationBean<AgentServlet> jolokia(CamelContext camel, Database database, Clock clock) {
        camel.getCamelContextExtension()
                .addContextPlugin(
                        org.apache.camel.spi.ModelToXMLDumper.class,
                        new RouteSketches(org.apache.camel.support.PluginHelper.getModelToXMLDumper(camel)));
        camel.getManagementStrategy().setManagementObjectNameStrategy(new NamelessEndpoints(camel));
        camel.getCamelContextExtension().setManagementMBeanAssembler(new LazyMBeans(camel));
        CamelOnly restrictor = new CamelOnly((who, operation, route) -> database.actions()
                .add(new Actions.Action(
                        clock.instant(),
                        who,
                        route.contains(".") ? route.substring(0, route.indexOf('.')) : "",
                        operation + " route " + route,
                        Optional.empty())));
        ServletRegistrationBean<AgentServlet> agent =
                new ServletRegistrationBean<>(new AgentServlet(restrictor), "/hawtio/jolokia/*");
        agent.setInitParameters(Map.of(
                "agentId", "camelia",
                "includeStackTrace", "false",
                "disableDetectors", "true",
                "mimeType", MediaType.APPLICATION_JSON_VALUE,
                "logHandlerClass", "org.jolokia.server.core.service.impl.QuietLogHandler"));
        return agent;
    }

    @Bean
    RouterFunction<ServerResponse> hawtioUser() {
        return RouterFunctions.route()
                .GET(
                        "/hawtio/user",
                        request -> ServerResponse.ok()
                                .contentType(MediaType.APPLICATION_JSON)
                                .body(Json.object()
                                        .textNode(request.principal()
                                                .map(Principal::getName)
                                                .orElseThrow())
                                        .toString()))
                .build();
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/hawtio/**")
                .addResourceLocations("classpath:/console/hawtio/", "classpath:/hawtio-static/");
    }

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addRedirectViewController("/hawtio", "/hawtio/");
        registry.addRedirectViewController("/hawtio/auth/logout", "/");
        for (String page : List.of("/hawtio/", "/hawtio/{page:camel|jmx|help|preferences}/**")) {
            registry.addViewController(page).setViewName("forward:/hawtio/index.html");
        }
    }
}
