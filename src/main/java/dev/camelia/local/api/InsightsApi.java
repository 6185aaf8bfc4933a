package dev.camelia.local.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Access;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Insights API. It checks the form of events, as Algolia does, and keeps the latest for tests to read. */
public final class InsightsApi {
    private static final int MAX_BYTES = 2_000_000;
    private static final int MAX_EVENTS = 1000;
    private static final int MAX_ITEMS = 20;
    private static final int EVENTS_KEPT = 200_000;
    private static final Duration OLDEST = Duration.ofDays(30);
    private static final Pattern NAME = Pattern.compile("[\\x20-\\x7E]{1,64}");
    private static final Pattern TOKEN = Pattern.compile("[a-zA-Z0-9_=/+-]{1,128}");
    private static final Pattern QUERY_ID = Pattern.compile("[0-9a-f]{32}");

    private InsightsApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of("pushEvents", "POST /1/events", "search", InsightsApi::push),
                Endpoint.of("deleteUserToken", "DELETE /1/usertokens/{token}", "deleteObject", call -> {
                    call.app()
                            .events()
                            .removeIf(event -> event.path("userToken").asText().equals(call.variable("token")));
                    return Reply.NO_CONTENT;
                }),
                Endpoint.of(
                        "events",
                        "GET /local/events",
                        Access.ANY,
                        call -> Reply.ok(Trees.object()
                                .set("events", Trees.array(call.app().events())))));
    }

    private static Reply push(Call call) {
        if (call.request().body().length > MAX_BYTES) {
            throw new ApiError(413, "Request Entity Too Large");
        }
        JsonNode events = call.request().json().path("events");
        require(events.isArray() && !events.isEmpty(), "No events to process");
        require(events.size() <= MAX_EVENTS, "Cannot process more than 1000 events in a batch");
        for (JsonNode event : events) {
            checkOrigin(event, call.app().now());
            checkSubject(event);
            checkRevenue(event);
        }
        Deque<JsonNode> kept = call.app().events();
        events.forEach(kept::add);
        while (kept.size() > EVENTS_KEPT) {
            kept.removeFirst();
        }
        return Reply.ok(Trees.object().put("status", 200).put("message", "OK"));
    }

    private static void checkOrigin(JsonNode event, Instant now) {
        require(!text(event, "eventName").isEmpty(), "EventName is required");
        require(
                NAME.matcher(text(event, "eventName")).matches(),
                "EventName must contain only visible ASCII characters, and be between 1 and 64 characters long");
        require(!text(event, "eventType").isEmpty(), "EventType is required");
        require(
                List.of("click", "conversion", "view", "instantsearch").contains(text(event, "eventType")),
                "EventType must be one of \"click\", \"conversion\", \"view\" or \"instantsearch\"");
        require(!text(event, "index").isEmpty() || isUsage(event), "The index field is required");
        require(!text(event, "userToken").isEmpty(), "The userToken field is required");
        for (String token : List.of("userToken", "authenticatedUserToken")) {
            require(
                    !event.hasNonNull(token)
                            || TOKEN.matcher(text(event, token)).matches(),
                    "UserToken must contain only alphanumeric, equal, plus, slash, hyphen, or underscore characters, and be between 1 and 128 characters long");
        }
        if (event.hasNonNull("timestamp")) {
            require(event.path("timestamp").isIntegralNumber(), "Invalid type for field timestamp: expected int64");
            require(
                    event.path("timestamp").asLong() >= now.minus(OLDEST).toEpochMilli(),
                    "The timestamp is too far in the past");
        }
    }

    // InstantSearch reports on itself with events that are about no record.
    private static boolean isUsage(JsonNode event) {
        return text(event, "eventType").equals("instantsearch");
    }

    private static void checkSubject(JsonNode event) {
        List<JsonNode> ids = Trees.items(event.path("objectIDs"));
        List<JsonNode> filters = Trees.items(event.path("filters"));
        require(
                !ids.isEmpty() || !filters.isEmpty() || isUsage(event),
                "Event should specify either some ObjectIDs or some Filters");
        require(ids.isEmpty() || filters.isEmpty(), "Event should specify ObjectIDs or Filters, but not both");
        require(ids.size() + filters.size() <= MAX_ITEMS, "Event should specify at most 20 ObjectIDs or Filters");
        Stream.concat(ids.stream(), filters.stream()).forEach(InsightsApi::requireText);
        checkQueryId(event);
        List<JsonNode> positions = Trees.items(event.path("positions"));
        boolean click = text(event, "eventType").equals("click");
        boolean afterSearch = event.hasNonNull("queryID");
        require(positions.isEmpty() || click, "Only event of type click should specify the positions attribute");
        require(positions.isEmpty() || afterSearch, "Event of type click with positions should specify a queryID");
        require(
                positions.stream().allMatch(position -> position.intValue() > 0),
                "Event of type click may only have strictly positive positions");
        require(
                !click || !afterSearch || positions.size() == ids.size(),
                "Event of type click should have the same number of ObjectIDs and Positions");
    }

    private static void checkRevenue(JsonNode event) {
        require(
                !event.hasNonNull("eventSubtype")
                        || (text(event, "eventType").equals("conversion")
                                && List.of("addToCart", "purchase").contains(text(event, "eventSubtype"))),
                "EventSubtype must be \"addToCart\" or \"purchase\", on an event of type conversion");
        List<JsonNode> lines = Trees.items(event.path("objectData"));
        require(
                lines.isEmpty() || lines.size() == event.path("objectIDs").size(),
                "Event should have the same number of ObjectIDs and ObjectData");
        lines.forEach(InsightsApi::checkQueryId);
        boolean priced = event.hasNonNull("value") || lines.stream().anyMatch(line -> line.hasNonNull("price"));
        require(
                text(event, "currency").matches(priced ? "[A-Za-z]{3}" : "([A-Za-z]{3})?"),
                "Event with prices should specify a currency of three letters");
    }

    private static void checkQueryId(JsonNode holder) {
        require(
                !holder.hasNonNull("queryID")
                        || QUERY_ID.matcher(text(holder, "queryID")).matches(),
                "Query ID must be a search query ID (32 characters hexadecimal string)");
    }

    private static String text(JsonNode holder, String field) {
        return holder.hasNonNull(field) ? requireText(holder.get(field)) : "";
    }

    private static String requireText(JsonNode value) {
        require(
                value.isTextual(),
                "Invalid type for field events: expected string, got "
                        + value.getNodeType().name().toLowerCase(Locale.ROOT));
        return value.asText();
    }

    private static void require(boolean sound, String message) {
        if (!sound) {
            throw new ApiError(422, message);
        }
    }
}
