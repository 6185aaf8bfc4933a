package dev.camelia.routes;

import dev.camelia.model.BadUsage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.impl.DefaultModel;
import org.apache.camel.model.Model;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ModelLifecycleStrategySupport;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;
import org.apache.camel.support.PluginHelper;

/** The YAML files that hold routes: the built-in templates, their replacements, and users' own. */
final class Templates {
    private static final List<String> BUILT_IN = List.of("intake.yaml", "send.yaml", "upkeep.yaml");
    private static final String SERVICE_ONLY = "insights.yaml";

    private static final String ROUTE_ID = "cameliaRouteId";

    /**
     * Names a route once it has been added. For one that comes with its name, Camel first walks through the steps of all
     * other routes to remove a namesake, so that a start would take the square of the number of pipelines.
     */
    private static final class Naming extends ModelLifecycleStrategySupport {
        @Override
        public void onAddRouteDefinition(RouteDefinition route) {
            if (route.getTemplateParameters() != null
                    && route.getTemplateParameters().get(ROUTE_ID) instanceof String id) {
                route.setId(id);
            }
        }
    }

    /**
     * Makes routes from templates and hands them to Camel. Camel's own model would first walk through the steps of all
     * other routes in search of a repeated id, for each new one. This model keeps no routes to walk through.
     */
    private static final class Workshop extends DefaultModel {
        private final Model model;

        Workshop(CamelContext camel) {
            super(camel);
            model = (ModelCamelContext) camel;
        }

        @Override
        public void addRouteDefinition(RouteDefinition route) throws Exception {
            model.addRouteDefinition(route);
        }
    }

    private final CamelContext camel;
    private final Workshop workshop;
    private final Path folder;

    Templates(CamelContext camel, Path folder, Mode mode) {
        this.camel = camel;
        this.folder = folder;
        ((ModelCamelContext) camel).addModelLifecycleStrategy(new Naming());
        for (String name : Stream.concat(
                        BUILT_IN.stream(), Stream.of(SERVICE_ONLY).filter(any -> mode == Mode.SERVICE))
                .toList()) {
            Path own = folder.resolve(name);
            load(Files.exists(own) ? "file:" + own : "classpath:camelia/routes/" + name);
        }
        ((ModelCamelContext) camel).getRouteTemplateDefinitions().forEach(template -> {
            // The engine retries and reports, so Camel's handler would only log each failure a second time.
            template.getRoute().setErrorHandlerFactory(new NoErrorHandlerDefinition());
            template.getRoute().setStreamCache("false");
        });
        workshop = new Workshop(camel);
        workshop.getRouteTemplateDefinitions().addAll(((ModelCamelContext) camel).getRouteTemplateDefinitions());
    }

    void loadUsersRoutes() {
        if (Files.isDirectory(folder)) {
            try (var files = Files.newDirectoryStream(folder, "*.{yaml,yml}")) {
                for (Path file : files) {
                    if (!BUILT_IN.contains(file.getFileName().toString()) && !file.endsWith(SERVICE_ONLY)) {
                        load("file:" + file);
                    }
                }
            } catch (IOException e) {
                throw new BadUsage(folder + " cannot be listed: " + e, "Check its permissions.");
            }
        }
    }

    private void load(String location) {
        try {
            PluginHelper.getRoutesLoader(camel)
                    .loadRoutes(PluginHelper.getResourceLoader(camel).resolveResource(location));
        } catch (Exception e) {
            throw new BadUsage("the routes in " + location + " do not load: " + e.getMessage(), "Correct that file.");
        }
    }

    /** Makes a route and starts it. */
    void add(String template, String id, Map<String, Object> parameters) {
        Map<String, Object> all = new HashMap<>(parameters);
        all.put(ROUTE_ID, id);
        try {
            String replaced = ((ModelCamelContext) camel).getRouteDefinition(id) == null ? null : id;
            workshop.addRouteFromTemplate(replaced, template, null, null, all);
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }
}
