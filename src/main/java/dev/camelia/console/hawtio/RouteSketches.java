package dev.camelia.console.hawtio;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.ModelToXMLDumper;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/**
 * The XML from which Hawtio draws routes. A template's parameters are filled in. Users' routes may have a secret in
 * any address or expression, so of those only the shape is left.
 */
record RouteSketches(ModelToXMLDumper whole) implements ModelToXMLDumper {
    private static final Pattern INTERNAL = Pattern.compile("(direct|engine|camelia|timer|quartz):[^@]*");
    private static final Set<String> HARMLESS =
            Set.of("id", "customId", "xmlns", "description", "ref", "method", "name", "uri");
    private static final String HIDDEN = "(hidden)";

    @Override
    public String dumpModelAsXml(CamelContext camel, NamedNode model) throws Exception {
        return dumpModelAsXml(camel, model, false, true, false);
    }

    @Override
    public String dumpModelAsXml(CamelContext camel, NamedNode model, boolean resolve, boolean ids, boolean sources)
            throws Exception {
        Document xml = Jsoup.parse(whole.dumpModelAsXml(camel, model, false, ids, false), Parser.xmlParser());
        for (Element route : xml.select("route")) {
            Optional<RouteDefinition> definition =
                    Optional.ofNullable(((ModelCamelContext) camel).getRouteDefinition(route.id()));
            route.getAllElements()
                    .forEach(step -> sketch(
                            step,
                            definition
                                    .map(RouteDefinition::getTemplateParameters)
                                    .orElse(Map.of())));
            // Camel counts a template's steps under prefixed ids, and Hawtio finds the counts by id.
            definition
                    .map(RouteDefinition::getNodePrefixId)
                    .ifPresent(prefix -> route.children().select("[id]").forEach(step -> step.id(prefix + step.id())));
        }
        return xml.outerHtml();
    }

    private static void sketch(Element step, Map<String, Object> parameters) {
        boolean ours = parameters.containsKey("pipeline");
        for (Attribute attribute : step.attributes()) {
            parameters.forEach((name, value) ->
                    attribute.setValue(attribute.getValue().replace("{{" + name + "}}", value.toString())));
            String value = attribute.getValue();
            if (attribute.getKey().equals("uri") && !INTERNAL.matcher(value).matches()) {
                attribute.setValue(value.substring(0, value.indexOf(':') + 1) + HIDDEN);
            } else if (!ours && !HARMLESS.contains(attribute.getKey())) {
                attribute.setValue(HIDDEN);
            }
        }
        if (!ours || step.tagName().equals("constant")) {
            step.textNodes().stream().filter(text -> !text.isBlank()).forEach(text -> text.text(HIDDEN));
        }
    }

    @Override
    public String dumpBeansAsXml(CamelContext camel, List<Object> beans) {
        return "";
    }

    @Override
    public String dumpDataFormatsAsXml(CamelContext camel, Map<String, Object> formats) {
        return "";
    }
}
