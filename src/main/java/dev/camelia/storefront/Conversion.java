package dev.camelia.storefront;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Insights;
import dev.camelia.model.Json;
import dev.camelia.state.InsightEvents;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Something that a visitor did on the shop's server.
 *
 * @param receipt what makes it the same as an earlier one; empty if nothing does
 * @param currency may be empty if no line has a price
 */
record Conversion(
        Type type,
        String receipt,
        Store store,
        String userToken,
        String authenticatedUserToken,
        String currency,
        Instant at,
        List<Line> lines) {

    enum Type {
        PURCHASE("Placed order", "purchase"),
        ADD_TO_CART("Added to Cart", "addToCart"),
        WISHLIST("Added to Wishlist", "");

        final String eventName;
        final String subtype;

        Type(String eventName, String subtype) {
            this.eventName = eventName;
            this.subtype = subtype;
        }
    }

    /** @param price of one, after the discount */
    record Line(
            String objectId,
            long quantity,
            Optional<BigDecimal> price,
            Optional<BigDecimal> discount,
            String queryId) {}

    /** Only a purchase can name a search for each line. Any other event has one for all of its lines. */
    List<InsightEvents.Event> events() {
        List<InsightEvents.Event> events = new ArrayList<>();
        lines.stream()
                .collect(Collectors.groupingBy(
                        line -> type == Type.PURCHASE ? "" : line.queryId(), LinkedHashMap::new, Collectors.toList()))
                .forEach((queryId, together) -> {
                    for (int from = 0; from < together.size(); from += Insights.OBJECTS_AN_EVENT) {
                        List<Line> part =
                                together.subList(from, Math.min(together.size(), from + Insights.OBJECTS_AN_EVENT));
                        events.add(new InsightEvents.Event(
                                store.searching().appId(),
                                at,
                                event(queryId, part).toString()));
                    }
                });
        return events;
    }

    private ObjectNode event(String queryId, List<Line> part) {
        ObjectNode event = Json.object()
                .put("eventType", "conversion")
                .put("eventName", type.eventName)
                .put("index", store.index())
                .put("userToken", userToken)
                .put("timestamp", at.toEpochMilli());
        putUnlessEmpty(event, "authenticatedUserToken", authenticatedUserToken);
        putUnlessEmpty(event, "queryID", queryId);
        ArrayNode ids = event.putArray("objectIDs");
        part.forEach(line -> ids.add(line.objectId()));
        if (type != Type.WISHLIST) {
            event.put("eventSubtype", type.subtype);
            putUnlessEmpty(event, "currency", currency);
            event.putArray("objectData").addAll(part.stream().map(this::data).toList());
            part.stream()
                    .flatMap(line -> line.price().map(BigDecimal.valueOf(line.quantity())::multiply).stream())
                    .reduce(BigDecimal::add)
                    .ifPresent(value -> event.put("value", value));
        }
        return event;
    }

    private ObjectNode data(Line line) {
        ObjectNode data = Json.object().put("quantity", line.quantity());
        line.price().ifPresent(price -> data.put("price", price));
        line.discount().ifPresent(discount -> data.put("discount", discount));
        putUnlessEmpty(data, "queryID", type == Type.PURCHASE ? line.queryId() : "");
        return data;
    }

    private static void putUnlessEmpty(ObjectNode object, String name, String value) {
        if (!value.isEmpty()) {
            object.put(name, value);
        }
    }

    /** Stores the events of those that are no repeats, and tells how many that were. */
    static int store(List<Conversion> conversions, InsightEvents outbox, Instant now) {
        List<Conversion> fresh = conversions.stream()
                .filter(each -> each.receipt.isEmpty() || outbox.receive(each.receipt, now))
                .toList();
        outbox.add(fresh.stream().flatMap(each -> each.events().stream()).toList());
        return fresh.size();
    }
}
