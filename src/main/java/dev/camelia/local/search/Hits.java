package dev.camelia.local.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Access;
import dev.camelia.local.store.Index;
import dev.camelia.local.store.Projection;
import dev.camelia.local.store.StoredRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the documents of a search into hits: the attributes asked for, highlights and snippets. */
public final class Hits {
    private static final Pattern SNIPPET = Pattern.compile("(.*?)(?::([1-9]\\d{0,5}))?");
    private static final int SNIPPET_WORDS = 10;

    private final Search search;
    private final Projection retrieved;
    private final Projection visible;
    private final Highlighter highlighter;
    private final Map<String, Function<String, JsonNode>> highlights = new LinkedHashMap<>();
    private final Map<String, Function<String, JsonNode>> snippets = new LinkedHashMap<>();
    private final Map<String, Boolean> quoted = new HashMap<>();

    public Hits(Search search, Index index, Access access) {
        this.search = search;
        Query query = search.query();
        retrieved = Projection.of(index, access, query.get("attributesToRetrieve"));
        visible = Projection.of(index, access, Trees.array(List.of("*")));
        highlighter = new Highlighter(query, search.text().words(), search.text()::spellingsOf);
        List<String> searched = search.text().searchable().paths();
        List<String> usual = searched.isEmpty() ? List.of("*") : searched;
        (query.get("attributesToHighlight").isMissingNode() ? usual : query.texts("attributesToHighlight"))
                .forEach(name -> highlights.put(name, highlighter::highlight));
        for (String entry : query.texts("attributesToSnippet")) {
            Matcher parts = SNIPPET.matcher(entry);
            if (parts.matches()) {
                int length = parts.group(2) == null ? SNIPPET_WORDS : Integer.parseInt(parts.group(2));
                snippets.put(parts.group(1), text -> highlighter.snippet(text, length));
            }
        }
    }

    /** The hit as JSON: the record's own bytes where it is shown whole, and then these members and the search's. */
    public byte[] hit(int document, ObjectNode hit) {
        StoredRecord record = search.corpus().record(document);
        ObjectNode shown = visible.apply(record.members(this::isQuoted));
        mirror(shown, "", highlights).ifPresent(result -> hit.set("_highlightResult", result));
        mirror(shown, "", snippets).ifPresent(result -> hit.set("_snippetResult", result));
        if (search.query().flag("getRankingInfo", false)) {
            TextMatch text = search.text();
            hit.putObject("_rankingInfo")
                    .put("nbTypos", text.typos(document))
                    .put("firstMatchedWord", text.words().isEmpty() ? 0 : text.attribute(document))
                    .put("proximityDistance", text.distance(document))
                    .put("words", Math.max(1, text.words().size() - text.missing(document)))
                    .put("nbExactWords", text.words().size() - text.inexact(document))
                    .put("geoDistance", 0)
                    .put("userScore", 0)
                    .put("promoted", search.isPromoted(document));
        }
        return Trees.merged(retrieved.json(record), Trees.bytes(hit));
    }

    private boolean isQuoted(String member) {
        return quoted.computeIfAbsent(
                member,
                unknown -> Stream.concat(highlights.keySet().stream(), snippets.keySet().stream())
                        .anyMatch(path -> Attributes.covers(path, member) || Attributes.covers(member, path)));
    }

    /** The record's own shape, with a result in place of each text that is asked for and nothing else. */
    private static Optional<JsonNode> mirror(
            JsonNode node, String path, Map<String, Function<String, JsonNode>> wanted) {
        if (node.isObject()) {
            ObjectNode results = Trees.object();
            node.forEachEntry((name, value) -> mirror(value, path.isEmpty() ? name : path + "." + name, wanted)
                    .ifPresent(result -> results.set(name, result)));
            return Optional.<JsonNode>of(results).filter(any -> !any.isEmpty());
        }
        if (node.isArray()) {
            List<JsonNode> results = new ArrayList<>();
            node.forEach(item -> mirror(item, path, wanted).ifPresent(results::add));
            return results.isEmpty() ? Optional.empty() : Optional.of(Trees.array(results));
        }
        for (Map.Entry<String, Function<String, JsonNode>> entry : wanted.entrySet()) {
            boolean asked =
                    path.equals("objectID") ? entry.getKey().equals(path) : Attributes.covers(entry.getKey(), path);
            if (asked && (node.isTextual() || node.isNumber())) {
                return Optional.of(entry.getValue().apply(Attributes.text(node)));
            }
        }
        return Optional.empty();
    }
}
