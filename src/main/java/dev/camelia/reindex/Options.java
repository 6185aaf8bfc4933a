package dev.camelia.reindex;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.sync.Target;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a reindex run asks for.
 *
 * @param only names of indices, kinds, locales or stores; none for all
 */
public record Options(Action action, List<String> only, boolean inPlace, boolean keepPrevious) {
    public enum Action {
        START,
        /** Follows the one that is under way, and starts none. */
        RESUME,
        CANCEL,
        ROLLBACK
    }

    public static Options of(Action action) {
        return new Options(action, List.of(), false, false);
    }

    public JsonNode toJson() {
        return Json.MAPPER.valueToTree(this);
    }

    static Options from(JsonNode json) {
        return new Options(
                Action.valueOf(json.path("action").asText(Action.START.name())),
                json.path("only").valueStream().map(JsonNode::asText).toList(),
                json.path("inPlace").asBoolean(),
                json.path("keepPrevious").asBoolean());
    }

    /** An index must fit each word that is a kind, a locale or a name, or another word of the same sort. */
    List<Target> select(Collection<Target> targets) {
        List<Function<IndexSpec, String>> aspects = List.of(IndexSpec::kind, IndexSpec::scope, IndexSpec::name);
        Set<String> known = new TreeSet<>();
        Stream<Target> selected = targets.stream();
        for (Function<IndexSpec, String> aspect : aspects) {
            List<String> values = targets.stream()
                    .map(Target::spec)
                    .map(aspect)
                    .filter(value -> !value.isEmpty())
                    .toList();
            known.addAll(values);
            if (!Collections.disjoint(values, only)) {
                selected = selected.filter(target -> only.contains(aspect.apply(target.spec())));
            }
        }
        List<Target> result = selected.toList();
        if (!known.containsAll(only) || result.isEmpty()) {
            throw targets.isEmpty()
                    ? new Failure(
                            "the source has no input yet, so there is nothing to reindex", "Supply a full export.")
                    : new Failure(
                            "no index fits --only " + String.join(",", only),
                            "Choose from " + String.join(", ", known) + ".");
        }
        return result;
    }
}
