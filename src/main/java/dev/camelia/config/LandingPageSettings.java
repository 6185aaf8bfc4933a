package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.LandingPage;
import dev.camelia.model.Text;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A search with an address of its own. */
public record LandingPageSettings(
        @JsonPropertyDescription("Its name in the menu, and its heading.")
        String title,

        @JsonPropertyDescription("The words that it starts with.")
        Optional<String> query,

        @JsonPropertyDescription("By attribute: a value, a list of which one must fit, or {min: 10, max: 50}.")
        Map<String, JsonNode> filters,

        @JsonPropertyDescription("What stands above the results.")
        Banner banner,

        @JsonPropertyDescription("The objectIDs that come first, in this order.")
        List<String> pins,

        @JsonPropertyDescription("When it opens.") Optional<Instant> from,
        @JsonPropertyDescription("When it closes.") Optional<Instant> until,

        @JsonPropertyDescription("The store codes or locales that have it; by default all.")
        List<String> stores) {

    public record Banner(
            @JsonPropertyDescription("The heading, if not the page's title.")
            Optional<String> title,

            @JsonPropertyDescription("Plain text below it.") Optional<String> text,
            @JsonPropertyDescription("A picture's address.") Optional<String> image,

            @JsonPropertyDescription("Where a click on it leads.")
            Optional<String> link) {}

    public LandingPageSettings {
        Limits.within("the number of pins", pins.size(), 0, 300);
        if (from.isPresent() && until.isPresent() && !from.get().isBefore(until.get())) {
            throw new BadUsage("the page closes before it opens", "Make until later than from.");
        }
        filters.forEach((attribute, wanted) -> {
            if (!isFilter(wanted)) {
                throw new BadUsage(
                        "the filter on " + attribute + " is " + Text.shorten(wanted.toString(), 80),
                        "Write a value, a list of values, or numbers such as {min: 10, max: 50}.");
            }
        });
    }

    private static boolean isFilter(JsonNode wanted) {
        if (wanted.isObject()) {
            return !wanted.isEmpty()
                    && wanted.propertyStream()
                            .allMatch(bound -> bound.getKey().matches("min|max")
                                    && bound.getValue().isNumber());
        }
        return wanted.isArray()
                ? !wanted.isEmpty() && wanted.valueStream().allMatch(JsonNode::isValueNode)
                : !wanted.isNull();
    }

    public boolean isFor(String store) {
        return stores.isEmpty() || stores.contains(store);
    }

    public LandingPage named(String key) {
        Map<String, String> parts = new TreeMap<>();
        Map.of("title", banner.title, "text", banner.text, "image", banner.image, "link", banner.link)
                .forEach((name, value) -> value.ifPresent(text -> parts.put(name, text)));
        return new LandingPage(key, title, query.orElse(""), filters, parts, from, until, "camelia-page-" + key);
    }
}
