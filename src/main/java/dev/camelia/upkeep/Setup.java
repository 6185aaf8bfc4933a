package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.IndexSettings;
import dev.camelia.config.IndexingSettings;
import dev.camelia.config.SortSettings;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.RecordHash;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How one index should be set up: what its source asks for, with the configuration laid over it.
 *
 * @param like the index whose set-up it starts with if it is new
 */
public record Setup(
        IndexSpec index,
        ObjectNode settings,
        List<IndexSpec.Sort> sorts,
        Map<String, ObjectNode> synonyms,
        Map<String, ObjectNode> rules,
        Optional<String> like) {

    /** @param indices all of the pipeline's; the first one's kind is the main kind */
    public static List<Setup> of(IndexingSettings config, List<IndexSpec> indices) {
        return indices.stream().map(index -> of(index, config, indices)).toList();
    }

    private static Setup of(IndexSpec index, IndexingSettings config, List<IndexSpec> indices) {
        IndexSettings main = new IndexSettings(
                Optional.of(indices.get(0).kind()),
                Optional.empty(),
                Optional.empty(),
                config.settings(),
                config.sorts(),
                config.synonyms(),
                config.rules());
        ObjectNode settings = index.settings().deepCopy();
        Map<String, IndexSpec.Sort> sorts = new LinkedHashMap<>();
        index.sorts().forEach(sort -> sorts.put(sort.replica(), sort));
        Map<String, ObjectNode> synonyms = new LinkedHashMap<>();
        Map<String, ObjectNode> rules = new LinkedHashMap<>();
        index.rules().forEach(rule -> put(rules, rule));
        Optional<String> like = Optional.empty();
        for (IndexSettings layer : Stream.concat(Stream.of(main), config.indices().stream())
                .filter(layer -> layer.fits(index))
                .toList()) {
            settings.setAll(layer.settings());
            for (SortSettings sort : layer.sorts()) {
                String replica = index.name() + "_" + sort.attribute().replaceAll("[^\\w.-]", "_")
                        + (sort.descending() ? "_desc" : "_asc");
                sorts.put(replica, new IndexSpec.Sort(replica, sort.attribute(), sort.descending(), sort.virtual()));
            }
            layer.synonyms().forEach(synonym -> put(synonyms, synonymFrom(synonym)));
            layer.rules().forEach(rule -> put(rules, rule));
            like = layer.like().isPresent() ? layer.like() : like;
        }
        return new Setup(
                index,
                settings,
                List.copyOf(sorts.values()),
                synonyms,
                rules,
                like.map(model -> indices.stream()
                        .filter(other -> other.kind().equals(index.kind())
                                && other.scope().equals(model))
                        .map(IndexSpec::name)
                        .findFirst()
                        .orElse(model)));
    }

    /** Entries of the configuration that concern no index, which is most likely a misspelling. */
    static List<Problem> idleEntries(IndexingSettings config, List<IndexSpec> indices) {
        return config.indices().stream()
                .filter(layer -> indices.stream().noneMatch(layer::fits))
                .map(layer -> new Problem(
                        "no index fits the entry for "
                                + Stream.of(layer.kind(), layer.locale())
                                        .flatMap(Optional::stream)
                                        .collect(Collectors.joining(" and "))
                                + " under indices",
                        "The kinds are "
                                + indices.stream()
                                        .map(IndexSpec::kind)
                                        .distinct()
                                        .toList() + " and the locales "
                                + indices.stream()
                                        .map(IndexSpec::scope)
                                        .distinct()
                                        .toList() + "."))
                .toList();
    }

    private static ObjectNode synonymFrom(JsonNode written) {
        ObjectNode synonym = written.isArray() ? Json.object().set("synonyms", written) : written.deepCopy();
        synonym.putIfAbsent("type", synonym.textNode(synonym.has("input") ? "onewaysynonym" : "synonym"));
        String derived =
                "camelia-" + Long.toHexString(RecordHash.of(synonym, Set.of()).high());
        synonym.putIfAbsent(IndexRecord.OBJECT_ID, synonym.textNode(derived));
        return synonym;
    }

    private static void put(Map<String, ObjectNode> entries, ObjectNode entry) {
        String id = entry.path(IndexRecord.OBJECT_ID).asText();
        entries.put(id, entry.deepCopy().put(IndexRecord.OBJECT_ID, id));
    }

    public boolean isEmpty() {
        return settings.isEmpty() && sorts.isEmpty() && synonyms.isEmpty() && rules.isEmpty() && like.isEmpty();
    }
}
