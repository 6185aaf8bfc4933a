package dev.camelia.storefront;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out how to show each facet, from how the index declares it and from the values that records have. */
final class Facets {
    private static final Pattern LEVEL = Pattern.compile("(.+)\\.((?:lvl|level)?)(\\d)");
    private static final Pattern INTERNAL = Pattern.compile("(.*[._])?(id|ID|ids)|.*\\p{Ll}(Id|ID)s?|_tags");
    private static final int DEEPEST = 10;
    /** Fewer numbers than this read better as a list, such as sizes. */
    private static final int RANGE_VALUES = 12;

    private final Visit visit;
    private final Sample sample;
    private final List<String> declarations;
    private final List<String> declared;

    Facets(Visit visit) {
        this.visit = visit;
        sample = visit.survey().sample();
        declarations = visit.survey()
                .settings()
                .path("attributesForFaceting")
                .valueStream()
                .map(JsonNode::asText)
                .filter(name -> !name.contains("filterOnly("))
                .toList();
        declared = declarations.stream().map(Facets::bare).toList();
    }

    /** Without modifiers such as {@code searchable(…)}. */
    static String bare(String declaration) {
        String inner = declaration.replaceFirst("^(?:searchable|afterDistinct|unordered|ordered)\\((.*)\\)$", "$1");
        return inner.equals(declaration) ? inner : bare(inner);
    }

    List<ObjectNode> all() {
        if (!visit.settings().facets().isEmpty()) {
            return described(visit.settings().facets().stream()
                            .map(visit::fill)
                            .filter(name -> name.equals("price") || visit.isAnyPrice(name) || !visit.hides(name)))
                    .toList();
        }
        String prices = visit.priceKey().map(PriceKey::root).orElse("") + ".";
        Stream<String> price = visit.price().filter(path -> sample.holdsOnly(path, JsonNode::isNumber)).stream();
        Stream<String> others = visible()
                .filter(name -> !INTERNAL.matcher(name).matches() && !visit.isAnyPrice(name))
                .filter(name -> !name.startsWith(prices) || prices.equals("variants."));
        return described(Stream.concat(price.filter(this::canBeCompared), others))
                .sorted(Comparator.comparing(facet -> !facet.has("levels")))
                .toList();
    }

    /** The declared facets that tell nothing of other groups' prices. */
    Stream<String> visible() {
        return declared.stream().filter(name -> !visit.hides(name));
    }

    /** A key cannot allow searching in one facet's values and forbid it in another's. */
    boolean searchingRevealsPrices() {
        return declarations.stream().anyMatch(each -> each.contains("searchable(") && visit.hides(bare(each)));
    }

    private boolean canBeCompared(String path) {
        JsonNode allowed = visit.survey().settings().path("numericAttributesForFiltering");
        return allowed.isEmpty()
                || allowed.valueStream().anyMatch(name -> (path + ".").startsWith(name.asText() + "."));
    }

    private Stream<ObjectNode> described(Stream<String> names) {
        return names.map(name -> LEVEL.matcher(name).replaceFirst("$1"))
                .distinct()
                .map(this::describe)
                .distinct();
    }

    private ObjectNode describe(String name) {
        if (visit.price().isPresent() && (name.equals("price") || visit.isAnyPrice(name))) {
            return facet(visit.price().get(), "range", visit.labelOf("price"));
        }
        List<String> levels = levelsOf(name);
        if (!levels.isEmpty()) {
            String label = name.matches("(?i).*categor.*") ? "Category" : visit.labelOf(name);
            ObjectNode tree =
                    facet(levels.get(0), "tree", visit.store().market().labels().getOrDefault(name, label));
            levels.forEach(tree.putArray("levels")::add);
            return tree.put("separator", visit.store().market().categorySeparator());
        } else if (sample.holdsOnly(name, JsonNode::isBoolean)) {
            return facet(name, "toggle", visit.labelOf(name));
        } else if (sample.holdsOnly(name, JsonNode::isNumber)
                && canBeCompared(name)
                && sample.at(name).stream().distinct().count() >= RANGE_VALUES) {
            return facet(name, "range", visit.labelOf(name));
        }
        return facet(name, "list", visit.labelOf(name))
                .put(
                        "searchable",
                        !searchingRevealsPrices()
                                && declarations.stream().anyMatch(each -> each.contains("searchable(" + name + ")")));
    }

    /** An object that is declared as a whole has every level as a facet. */
    private List<String> levelsOf(String root) {
        return Stream.concat(declared.stream(), sample.paths().stream())
                .map(LEVEL::matcher)
                .filter(level -> level.matches() && level.group(1).equals(root))
                .limit(1)
                .flatMap(level -> IntStream.range(0, DEEPEST).mapToObj(depth -> root + "." + level.group(2) + depth))
                .filter(level -> declared.contains(root) || declared.contains(level))
                .toList();
    }

    private ObjectNode facet(String attribute, String type, String label) {
        // Where variants collapse into one result, Algolia still counts each, unless the facet says otherwise.
        boolean counted = !visit.survey().settings().path("distinct").asBoolean()
                || declarations.stream()
                        .anyMatch(each -> each.contains("afterDistinct(") && attribute.startsWith(bare(each)));
        return Json.object()
                .put("attribute", attribute)
                .put("type", type)
                .put("label", label)
                .put("counted", counted);
    }
}
