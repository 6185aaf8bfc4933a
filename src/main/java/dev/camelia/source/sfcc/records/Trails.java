package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.source.sfcc.shop.Category;
import dev.camelia.source.sfcc.shop.Moment;
import dev.camelia.source.sfcc.shop.Placement;
import dev.camelia.source.sfcc.shop.SiteLocale;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The category attributes of one placement in one locale. */
final class Trails {
    private static final String NEW_ARRIVALS = "newarrivals";

    private final Placement placement;
    private final SiteLocale locale;
    private final Moment moment;
    private @Nullable JsonNode pageIds;
    private @Nullable JsonNode primary;
    private @Nullable JsonNode categories;

    Trails(Placement placement, SiteLocale locale, Moment moment) {
        this.placement = placement;
        this.locale = locale;
        this.moment = moment;
    }

    JsonNode primaryId() {
        return Nodes.text(placement.primary().map(Category::id).orElse(""));
    }

    JsonNode primary() {
        if (primary == null) {
            primary = placement
                    .primary()
                    .map(category -> levels(reachable(category)))
                    .orElse(Nodes.NULL);
        }
        return primary;
    }

    JsonNode pageIds() {
        if (pageIds == null) {
            ArrayNode ids = Json.array();
            placement.categories().forEach(category -> reachable(category).forEach(step -> ids.add(step.id())));
            pageIds = ids;
        }
        return pageIds;
    }

    /** Each trail leaf first. */
    JsonNode categories() {
        if (categories == null) {
            ArrayNode all = Json.array();
            for (List<Category> trail : onlineTrails()) {
                ArrayNode steps = all.addArray();
                trail.forEach(
                        step -> steps.insertObject(0).put("id", step.id()).set("name", Nodes.text(step.name(locale))));
            }
            categories = all;
        }
        return categories;
    }

    JsonNode newArrivals() {
        return onlineTrails().stream()
                .filter(trail -> trail.get(0).id().equals(NEW_ARRIVALS))
                .findFirst()
                .map(this::levels)
                .orElse(Nodes.NULL);
    }

    private List<List<Category>> onlineTrails() {
        return placement.categories().stream()
                .map(category -> category.onlineTrail(moment))
                .filter(trail -> !trail.isEmpty())
                .toList();
    }

    /** Its trail if all of that is online, else nothing. */
    private List<Category> reachable(Category category) {
        return category.onlineTrail(moment).size() == category.trail().size() ? category.trail() : List.of();
    }

    private JsonNode levels(List<Category> trail) {
        ObjectNode levels = Json.object();
        StringJoiner path = new StringJoiner(" > ");
        for (Category step : trail) {
            String name = step.name(locale);
            levels.put(
                    String.valueOf(levels.size()),
                    path.add(name.isEmpty() ? step.id() : name).toString());
        }
        return levels;
    }
}
