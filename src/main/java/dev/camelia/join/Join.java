package dev.camelia.join;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Address;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Mirror;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.shape.FieldPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds one side file's rows to built records. */
final class Join {
    /** A place in a record that names keys. */
    private record Want(String unit, ObjectNode holder, List<String> keys, boolean several) {}

    final SideFile side;

    private final FieldPath match;

    Join(SideFile side) {
        this.side = side;
        match = FieldPath.of(side.settings.match());
    }

    /** The keys that a record names. */
    List<String> keysOf(IndexRecord record) {
        return match.in(record.fields()).stream()
                .flatMap(found -> keysIn(found.value()).stream())
                .toList();
    }

    private static List<String> keysIn(JsonNode value) {
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(item -> item.isTextual() || item.isNumber())
                .map(item -> item.asText().strip())
                .filter(key -> !key.isEmpty() && Address.storable(key))
                .distinct()
                .toList();
    }

    /**
     * Replaces builds by their joined versions, with one look into the mirror for all of them.
     *
     * @param concerned tells the records of the join's kinds
     */
    void apply(Map<String, Build> builds, Predicate<IndexRecord> concerned, Mirror mirror) {
        List<Want> wants = new ArrayList<>();
        builds.replaceAll((unit, build) -> build instanceof Build.Records built
                ? new Build.Records(
                        built.records().stream()
                                .map(record -> concerned.test(record) ? prepare(unit, record, wants) : record)
                                .toList(),
                        built.changesAt(),
                        built.held())
                : build);
        Map<String, SideRows> found = new HashMap<>();
        mirror.get(
                        side.kind,
                        wants.stream().flatMap(want -> want.keys().stream()).toList())
                .forEach((key, entries) ->
                        found.put(key, SideRows.parse(entries.get(0).body())));
        for (Want want : wants) {
            want.keys().forEach(key -> mirror.noteReader(side.kind, key, want.unit()));
            fill(
                            want,
                            want.keys().stream()
                                    .filter(found::containsKey)
                                    .map(found::get)
                                    .toList())
                    .ifPresent(problem -> builds.computeIfPresent(
                            want.unit(), (unit, build) -> new Build.Held(problem, build.changesAt())));
        }
    }

    private IndexRecord prepare(String unit, IndexRecord record, List<Want> wants) {
        ObjectNode copy = FieldPath.copyFor(match.isNested(), record.fields());
        for (FieldPath.Found found : match.in(copy)) {
            wants.add(new Want(
                    unit, found.parent(), keysIn(found.value()), found.value().isArray()));
        }
        return new IndexRecord(record.index(), copy);
    }

    private Optional<Problem> fill(Want want, List<SideRows> said) {
        Optional<Problem> problem =
                said.stream().flatMap(rows -> rows.problem().stream()).findFirst();
        Optional<String> list = side.settings.list();
        if (problem.isPresent()) {
            return problem;
        } else if (list.isPresent()) {
            ArrayNode all = want.holder().putArray(list.get());
            said.forEach(rows -> all.addAll(rows.rows()));
        } else if (want.several()) {
            return Optional.of(new Problem(
                    "the join " + side.name + " matches " + match.text() + ", which is a list in "
                            + Text.quote(want.unit()),
                    "Set list to gather the rows of all its keys."));
        } else {
            said.forEach(rows -> want.holder().setAll(rows.rows().get(0)));
        }
        return Optional.empty();
    }
}
