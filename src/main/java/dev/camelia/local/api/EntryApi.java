package dev.camelia.local.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.search.Filter;
import dev.camelia.local.store.Index;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The endpoints for synonyms and for rules, which differ in little but their names and their checks.
 *
 * @param kind {@code Synonym} or {@code Rule}
 * @param replaceFlag the parameter by which a batch replaces all entries
 */
public record EntryApi(
        String kind, String replaceFlag, Function<Index, Map<String, ObjectNode>> entries, Consumer<JsonNode> check) {
    private static final int LARGEST_PAGE = 1000;
    private static final Map<String, List<String>> SYNONYM_FIELDS = Map.of(
            "synonym", List.of("synonyms"),
            "onewaysynonym", List.of("input", "synonyms"),
            "altcorrection1", List.of("word", "corrections"),
            "altcorrection2", List.of("word", "corrections"),
            "placeholder", List.of("placeholder", "replacements"));

    public static List<Endpoint> endpoints() {
        return Stream.of(
                        new EntryApi("Synonym", "replaceExistingSynonyms", Index::synonyms, EntryApi::checkSynonym),
                        new EntryApi("Rule", "clearExistingRules", Index::rules, EntryApi::checkRule))
                .flatMap(EntryApi::own)
                .toList();
    }

    private Stream<Endpoint> own() {
        String path = " {i}/" + kind.toLowerCase(Locale.ROOT) + "s/";
        return Stream.of(
                Endpoint.of("save" + kind + "s", "POST" + path + "batch", "editSettings", this::saveAll),
                Endpoint.of("save" + kind, "PUT" + path + "{id}", "editSettings", this::saveOne),
                Endpoint.of("get" + kind, "GET" + path + "{id}", "settings", this::get),
                Endpoint.of("search" + kind + "s", "POST" + path + "search", "settings", this::search),
                Endpoint.of(
                        "delete" + kind,
                        "DELETE" + path + "{id}",
                        "editSettings",
                        call -> Reply.ok(change(
                                call,
                                kind.equals("Rule") ? "updatedAt" : "deletedAt",
                                all -> all.remove(call.variable("id"))))),
                Endpoint.of(
                        "clear" + kind + "s",
                        "POST" + path + "clear",
                        "editSettings",
                        call -> Reply.ok(change(call, "updatedAt", Map::clear))));
    }

    private Reply saveAll(Call call) {
        JsonNode body = call.request().json();
        if (!body.isArray()) {
            throw ApiError.badRequest("Expecting an array as the body");
        }
        return Reply.ok(save(call, Trees.items(body), call.request().flag(replaceFlag, false)));
    }

    private Reply saveOne(Call call) {
        String id = call.variable("id");
        ObjectNode answer = save(call, List.of(call.request().object().put("objectID", id)), false);
        return Reply.ok(kind.equals("Synonym") ? answer.put("id", id) : answer);
    }

    private ObjectNode save(Call call, List<JsonNode> given, boolean replace) {
        for (JsonNode entry : given) {
            require(!entry.path("objectID").asText().isEmpty(), entry, "needs an objectID");
            check.accept(entry);
        }
        return change(call, "updatedAt", all -> {
            if (replace) {
                all.clear();
            }
            given.forEach(entry -> all.put(entry.path("objectID").asText(), (ObjectNode) entry));
        });
    }

    private ObjectNode change(Call call, String timeField, Consumer<Map<String, ObjectNode>> change) {
        String name = call.indexName();
        boolean forward = call.request().flag("forwardToReplicas", false);
        return call.task(
                timeField,
                () -> call.app().touch(name, forward).stream().map(entries).forEach(change));
    }

    private Reply get(Call call) {
        return Reply.ok(Optional.ofNullable(entries.apply(call.index()).get(call.variable("id")))
                .orElseThrow(() -> ApiError.notFound("ObjectID does not exist")));
    }

    private Reply search(Call call) {
        ObjectNode asked = call.request().object();
        List<ObjectNode> found = entries.apply(call.index()).values().stream()
                .filter(entry -> fits(entry, asked))
                .toList();
        int size = Math.max(1, Math.min(LARGEST_PAGE, asked.path("hitsPerPage").asInt(20)));
        int page = Math.max(0, asked.path("page").asInt());
        ObjectNode answer = Trees.object().put("nbHits", found.size()).set("hits", Trees.page(found, page, size));
        return Reply.ok(
                kind.equals("Rule")
                        ? answer.put("page", page).put("nbPages", (found.size() + size - 1) / size)
                        : answer);
    }

    private static boolean fits(ObjectNode entry, ObjectNode asked) {
        Predicate<String> condition = name -> !asked.hasNonNull(name)
                || entry.path("conditions").findValues(name).contains(asked.get(name));
        return entry.toString()
                        .toLowerCase(Locale.ROOT)
                        .contains(asked.path("query").asText("").toLowerCase(Locale.ROOT))
                && (!asked.hasNonNull("type")
                        || asked.path("type")
                                .asText()
                                .equalsIgnoreCase(entry.path("type").asText()))
                && (!asked.hasNonNull("enabled")
                        || asked.path("enabled").asBoolean()
                                == entry.path("enabled").asBoolean(true))
                && condition.test("anchoring")
                && condition.test("context");
    }

    private static void checkSynonym(JsonNode synonym) {
        List<String> fields =
                SYNONYM_FIELDS.getOrDefault(synonym.path("type").asText().toLowerCase(Locale.ROOT), List.of());
        require(!fields.isEmpty(), synonym, "has an invalid type");
        fields.forEach(field -> require(!Trees.items(synonym.path(field)).isEmpty(), synonym, "needs " + field));
    }

    private static void checkRule(JsonNode rule) {
        JsonNode consequence = rule.path("consequence");
        require(consequence.isObject(), rule, "needs a consequence");
        // A filter that cannot be read is refused now, or it would fail every later search.
        rule.path("conditions").forEach(Filter::check);
        Filter.check(consequence.path("params"));
        require(rule.path("conditions").size() <= 25, rule, "has more than 25 conditions");
        require(consequence.path("promote").size() <= 300, rule, "promotes more than 300 records");
        require(consequence.path("hide").size() <= 50, rule, "hides more than 50 records");
    }

    private static void require(boolean sound, JsonNode entry, String fault) {
        if (!sound) {
            throw ApiError.badRequest(
                    "The entry with objectID \"" + entry.path("objectID").asText() + "\" " + fault);
        }
    }
}
