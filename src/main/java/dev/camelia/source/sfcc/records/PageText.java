package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Json;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.shop.SiteLocale;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gathers the chosen attributes of a Page Designer page and of the components that every visitor sees. */
final class PageText {
    private static final int MAX_DEPTH = 50;

    private final Function<String, Element> library;
    private final List<String> fields;
    private final SiteLocale locale;
    private final Set<String> visited = new HashSet<>();
    private final StringJoiner text = new StringJoiner(" ");

    PageText(Function<String, Element> library, List<String> fields, SiteLocale locale) {
        this.library = library;
        this.fields = fields;
        this.locale = locale;
    }

    String of(Element page) {
        visit(page, 0);
        return text.toString();
    }

    private void visit(Element content, int depth) {
        if (depth > MAX_DEPTH || !visited.add(content.get(Tag.CONTENT_ID))) {
            return;
        }
        for (String field : fields) {
            locale.languages().stream()
                    .map(language ->
                            json(content.localized(Tag.DATA, List.of(language))).path(field))
                    .filter(value -> value.isTextual() && !value.asText().isBlank())
                    .findFirst()
                    .ifPresent(value -> text.add(value.asText()));
        }
        Map<String, List<Element>> regions = content.child(Tag.CONTENT_LINKS).all(Tag.CONTENT_LINK).stream()
                .collect(Collectors.groupingBy(link -> link.get(Tag.TYPE), LinkedHashMap::new, Collectors.toList()));
        for (List<Element> region : regions.values()) {
            region.stream()
                    .sorted(Comparator.comparing(link -> link.number(Tag.POSITION, BigDecimal.ZERO)))
                    .map(link -> library.apply(link.get(Tag.CONTENT_ID)))
                    .filter(component -> component.exists()
                            && json(component.get(Tag.CONFIG))
                                    .path("visibility")
                                    .isEmpty())
                    .forEach(component -> visit(component, depth + 1));
        }
    }

    private static JsonNode json(String text) {
        return text.isEmpty() ? Nodes.NULL : Json.parse(text);
    }
}
