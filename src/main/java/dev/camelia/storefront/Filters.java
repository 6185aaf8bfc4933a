package dev.camelia.storefront;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a landing page's filters in Algolia's syntax. Names and values stay text, whatever they hold. */
final class Filters {
    private Filters() {}

    static String of(Visit visit) {
        Stream<String> preset = visit.page().stream()
                .flatMap(page -> page.filters().entrySet().stream())
                .map(filter -> of(
                        filter.getKey().equals("price") ? visit.price().orElse("price") : visit.fill(filter.getKey()),
                        filter.getValue()));
        return Stream.concat(Stream.of(visit.store().market().filters()), preset)
                .filter(filter -> !filter.isEmpty())
                .collect(Collectors.joining(" AND "));
    }

    private static String of(String attribute, JsonNode wanted) {
        String name = quote(attribute);
        if (wanted.isObject()) {
            return wanted.propertyStream()
                    .map(bound -> name
                            + (bound.getKey().equals("min") ? " >= " : " <= ")
                            + bound.getValue().decimalValue().toPlainString())
                    .collect(Collectors.joining(" AND "));
        }
        return (wanted.isArray() ? wanted.valueStream() : Stream.of(wanted))
                .map(value -> name + ":" + quote(value.asText()))
                .collect(Collectors.joining(" OR ", "(", ")"));
    }

    private static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
