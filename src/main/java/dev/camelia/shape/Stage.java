package dev.camelia.shape;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.Formats;
import dev.camelia.config.ShapingSettings;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** One block of shaping settings, all but its size rules, ready to run. */
final class Stage {
    final FieldMapping mapping;
    final List<LoadedHook> hooks;
    final boolean addsFields;

    private final Optional<Jq> filter;
    private final Optional<Jq> transform;
    private final Selection selection;

    Stage(ShapingSettings.Steps steps, Formats inherited, ClassLoader loader) {
        mapping = new FieldMapping(steps.fields(), steps.formats().or(inherited));
        filter = steps.filter().map(expression -> new Jq("filter", expression));
        transform = steps.transform().map(expression -> new Jq("transform", expression));
        hooks = steps.hooks().stream()
                .map(name -> LoadedHook.load(name, loader))
                .toList();
        addsFields = !steps.fields().isEmpty() || transform.isPresent() || !hooks.isEmpty();
        selection = new Selection(steps.drop(), steps.only());
    }

    /**
     * The records that follow from one, which is left as it is. Their own fields may be changed.
     *
     * @param leftOut is told what removed a record
     */
    List<ObjectNode> apply(ObjectNode source, IndexSpec index, Consumer<String> leftOut) {
        FieldMapping.Mapped mapped = mapping.apply(source);
        // A draft with "TBD" for a price is no trouble if the filter leaves it out for another reason.
        boolean canJudge =
                filter.isPresent() && mapped.faults().keySet().stream().noneMatch(filter.get()::mentions);
        if (canJudge && !filter.get().accepts(mapped.record(), index)) {
            leftOut.accept("the filter");
            return List.of();
        }
        if (!mapped.faults().isEmpty()) {
            throw mapped.faults().values().iterator().next();
        }
        List<ObjectNode> records = List.of(mapped.record());
        if (transform.isPresent()) {
            records = each(
                    records, record -> transform.get().records(record, index), () -> leftOut.accept("the transform"));
        }
        for (LoadedHook hook : hooks) {
            records =
                    each(records, record -> hook.apply(record, index), () -> leftOut.accept("the hook " + hook.name()));
        }
        return records.size() == 1
                ? List.of(selection.apply(records.get(0)))
                : records.stream().map(selection::apply).toList();
    }

    /** A result without an objectID takes that of the record that it came from. */
    private static List<ObjectNode> each(
            List<ObjectNode> records, Function<ObjectNode, List<ObjectNode>> step, Runnable whenNone) {
        List<ObjectNode> results = new ArrayList<>(records.size());
        for (ObjectNode record : records) {
            List<ObjectNode> own = step.apply(record);
            if (own.isEmpty()) {
                whenNone.run();
            }
            own.forEach(result -> result.putIfAbsent(IndexRecord.OBJECT_ID, record.get(IndexRecord.OBJECT_ID)));
            results.addAll(own);
        }
        return results;
    }
}
