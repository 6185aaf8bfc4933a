package dev.camelia.local.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Parameters;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Index;
import dev.camelia.local.store.Projection;
import dev.camelia.local.store.Records;
import dev.camelia.local.store.StoredRecord;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The endpoints that read records back. They see only what is published. */
public final class ReadApi {
    private static final int MOST_RECORDS = 1000;
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private ReadApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of("getObject", "GET {i}/{id}", "search", ReadApi::getObject),
                Endpoint.of("getObjects", "POST /1/indexes/*/objects", "search", ReadApi::getObjects),
                Endpoint.of(
                        "browse",
                        "POST {i}/browse",
                        "browse",
                        call -> browse(call, Parameters.of(call.request().object()))),
                Endpoint.of(
                        "browse",
                        "GET {i}/browse",
                        "browse",
                        call -> browse(call, Parameters.typed(call.request().query()))));
    }

    private static Reply getObject(Call call) {
        Index index = call.index();
        StoredRecord record = index.records()
                .get(call.variable("id"))
                .orElseThrow(() -> ApiError.notFound("ObjectID does not exist"));
        JsonNode asked = Parameters.typed(call.request().query()).path("attributesToRetrieve");
        return Reply.ok(Projection.of(index, call.access(), asked).apply(record.tree()));
    }

    private static Reply getObjects(Call call) {
        JsonNode requests = call.request().object().path("requests");
        if (!requests.isArray() || requests.size() > MOST_RECORDS) {
            throw ApiError.badRequest("requests must be an array of at most " + MOST_RECORDS + " objects");
        }
        List<byte[]> results = new ArrayList<>();
        ObjectNode others = Trees.object();
        for (JsonNode request : requests) {
            String name = call.allowed(request.path("indexName").asText());
            Optional<Index> index = call.app().find(name);
            if (index.isEmpty()) {
                others.put("message", "Index " + name + " does not exist.");
            }
            results.add(index.flatMap(found -> found.records()
                            .get(request.path("objectID").asText())
                            .map(Projection.of(found, call.access(), request.path("attributesToRetrieve"))::json))
                    .orElse(NULL));
        }
        return Reply.withList("results", results, others);
    }

    private static Reply browse(Call call, ObjectNode given) {
        Index index = call.index();
        // A cursor carries the first call's parameters, so that later calls need not repeat them.
        ObjectNode parameters =
                given.hasNonNull("cursor") ? fromCursor(given.get("cursor").asText()) : given;
        call.access().forced().stream()
                .filter(forced -> forced.has("attributesToRetrieve"))
                .forEach(forced -> parameters.set("attributesToRetrieve", forced.get("attributesToRetrieve")));
        int pageSize = Math.max(
                1, Math.min(MOST_RECORDS, parameters.path("hitsPerPage").asInt(MOST_RECORDS)));
        ObjectNode search = parameters.deepCopy().remove(List.of("from", "cursor"));
        Optional<Set<String>> found = SearchApi.narrows(call, search)
                ? Optional.of(SearchApi.objectIds(call, index, search))
                : Optional.empty();
        List<Records.Seat> page = index.records()
                .from(parameters.path("from").asLong())
                .filter(seat ->
                        found.isEmpty() || found.get().contains(seat.record().id()))
                .limit(pageSize + 1L)
                .toList();
        int total = found.map(Set::size).orElse(index.records().size());
        ObjectNode others = Trees.object()
                .put("nbHits", total)
                .put("page", parameters.path("page").asInt())
                .put("nbPages", (total + pageSize - 1) / pageSize)
                .put("hitsPerPage", pageSize)
                .put("processingTimeMS", 1)
                .put("query", parameters.path("query").asText())
                .put("params", "");
        if (page.size() > pageSize) {
            ObjectNode next = parameters
                    .deepCopy()
                    .put("from", page.get(pageSize).number())
                    .put("page", parameters.path("page").asInt() + 1);
            others.put("cursor", Base64.getUrlEncoder().encodeToString(Trees.bytes(next)));
        }
        JsonNode asked = parameters.has("attributesToRetrieve")
                ? parameters.path("attributesToRetrieve")
                : index.settings().path("attributesToRetrieve");
        Projection projection = Projection.of(index, call.access(), asked);
        return Reply.withList(
                "hits",
                page.stream()
                        .limit(pageSize)
                        .map(seat -> projection.json(seat.record()))
                        .toList(),
                others);
    }

    private static ObjectNode fromCursor(String cursor) {
        try {
            return (ObjectNode) Trees.parse(Base64.getUrlDecoder().decode(cursor));
        } catch (IllegalArgumentException | ClassCastException | ApiError e) {
            throw ApiError.badRequest("Cursor is not valid");
        }
    }
}
