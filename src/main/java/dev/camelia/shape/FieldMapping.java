package dev.camelia.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.FieldSettings;
import dev.camelia.config.Formats;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Renames, nests and types fields. Every rule reads the record as the source gave it, so their order does not count. */
final class FieldMapping {
    private record Rule(
            String name, FieldPath target, List<FieldPath> from, FieldSettings settings, Conversion conversion) {}

    private record Write(ObjectNode scope, FieldPath target, JsonNode value) {}

    /** @param faults by the name of the field that is left out because of it */
    record Mapped(ObjectNode record, Map<String, Unfit> faults) {}

    private final List<Rule> rules = new ArrayList<>();
    private final boolean nested;

    FieldMapping(Map<String, FieldSettings> fields, Formats formats) {
        fields.forEach((name, field) -> rules.add(new Rule(
                name,
                FieldPath.of(name),
                (field.from().isEmpty() ? List.of(name) : field.from())
                        .stream().map(FieldPath::of).toList(),
                field,
                new Conversion(field, formats))));
        // An object is set before the fields inside it.
        rules.sort(Comparator.comparingLong(
                rule -> rule.name().chars().filter(c -> c == '.').count()));
        nested = rules.stream()
                .anyMatch(
                        rule -> rule.target().isNested() || rule.from().stream().anyMatch(FieldPath::isNested));
    }

    /** The source's fields that it reads, apart from those that have a default. */
    Stream<FieldPath> sources() {
        return rules.stream()
                .filter(rule -> rule.settings().fallback().isEmpty())
                .flatMap(rule -> rule.from().stream());
    }

    Mapped apply(ObjectNode source) {
        Changes changes = new Changes(FieldPath.copyFor(nested, source));
        Map<String, Unfit> faults = new LinkedHashMap<>();
        for (Rule rule : rules) {
            try {
                changes.plan(rule, changes.record, rule.target(), rule.from());
            } catch (Unfit e) {
                faults.put(
                        rule.name(),
                        new Unfit(
                                "in "
                                        + String.join(
                                                " or ",
                                                rule.from().stream()
                                                        .map(FieldPath::text)
                                                        .toList()) + ", " + e.what,
                                e.remedy));
            }
        }
        changes.make();
        return new Mapped(changes.record, faults);
    }

    private static final class Changes {
        final ObjectNode record;
        final List<FieldPath.Found> removals = new ArrayList<>();
        final List<Write> writes = new ArrayList<>();

        Changes(ObjectNode record) {
            this.record = record;
        }

        /** Goes down as far as the target and its sources go together, so that each item of a list maps by itself. */
        void plan(Rule rule, ObjectNode scope, FieldPath target, List<FieldPath> from) {
            boolean together = target.isNested()
                    && from.stream()
                            .allMatch(path ->
                                    path.isNested() && path.head().equals(target.head()) && !scope.has(path.text()));
            JsonNode inner = together
                    ? FieldPath.keyIn(scope, target.head()).map(scope::get).orElse(null)
                    : null;
            if (inner == null || !inner.isContainerNode()) {
                planHere(rule, scope, target, from);
                return;
            }
            List<FieldPath> below =
                    from.stream().map(path -> path.rest().orElseThrow()).toList();
            for (JsonNode item : inner.isArray() ? inner : List.of(inner)) {
                if (item instanceof ObjectNode object) {
                    plan(rule, object, target.rest().orElseThrow(), below);
                }
            }
        }

        private void planHere(Rule rule, ObjectNode scope, FieldPath target, List<FieldPath> from) {
            List<JsonNode> values = new ArrayList<>(from.size());
            for (FieldPath path : from) {
                values.add(take(path.in(scope), rule));
            }
            Optional<JsonNode> value = rule.conversion().apply(values).or(rule.settings()::fallback);
            if (value.isEmpty() && rule.settings().required()) {
                throw new Unfit("there is no value, and one is required", "Fill it in at the source.");
            }
            JsonNode result = value.orElse(rule.conversion().keepsBlanks() ? values.get(0) : MissingNode.getInstance());
            if (!result.isMissingNode()) {
                boolean shared =
                        rule.settings().copy() || rule.settings().fallback().isPresent();
                boolean literal = target.isNested() && scope.has(target.text());
                writes.add(new Write(
                        scope,
                        literal ? new FieldPath(target.text(), target.text(), Optional.empty()) : target,
                        shared ? result.deepCopy() : result));
            }
        }

        private JsonNode take(List<FieldPath.Found> found, Rule rule) {
            if (found.isEmpty()) {
                return MissingNode.getInstance();
            }
            FieldPath.Found first = found.get(0);
            if (first.listed()) {
                Set<JsonNode> distinct = new LinkedHashSet<>();
                found.forEach(
                        each -> (each.value().isArray() ? each.value() : List.of(each.value())).forEach(distinct::add));
                return Json.array().addAll(distinct);
            }
            if (!rule.settings().copy() && !first.key().equals(IndexRecord.OBJECT_ID)) {
                removals.add(first);
            }
            return first.value();
        }

        void make() {
            removals.forEach(found -> found.parent().remove(found.key()));
            writes.forEach(write -> write.target().set(write.scope(), write.value()));
        }
    }
}
