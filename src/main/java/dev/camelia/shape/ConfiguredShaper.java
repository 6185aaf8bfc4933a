package dev.camelia.shape;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.ShapingSettings;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Problem;
import dev.camelia.model.Shaper;
import dev.camelia.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shapes records as a pipeline's settings say: first the steps for all of them, then those for the index's kind. */
public final class ConfiguredShaper implements Shaper {
    private record Chain(List<Stage> stages, Optional<Fitting> fitting) {}

    private final Chain general;
    private final Map<String, Chain> byKind = new TreeMap<>();

    private ConfiguredShaper(ShapingSettings settings, int maxRecordBytes, ClassLoader loader) {
        ShapingSettings.Steps all = settings.all();
        Stage first = new Stage(all, all.formats(), loader);
        general = new Chain(List.of(first), all.oversize().map(oversize -> new Fitting(oversize, maxRecordBytes)));
        settings.kinds()
                .forEach((kind, steps) -> byKind.put(
                        kind,
                        new Chain(
                                List.of(first, new Stage(steps, all.formats(), loader)),
                                steps.oversize()
                                        .map(oversize -> new Fitting(oversize, maxRecordBytes))
                                        .or(general::fitting))));
    }

    /**
     * @param loader finds hooks
     * @throws BadUsage if a hook cannot be started
     */
    public static Shaper of(ShapingSettings settings, int maxRecordBytes, ClassLoader loader) {
        return settings.kinds().isEmpty() && settings.all().doNothing()
                ? Shaper.NONE
                : new ConfiguredShaper(settings, maxRecordBytes, loader);
    }

    @Override
    public Build shape(IndexRecord record, IndexSpec index) {
        Chain chain = byKind.getOrDefault(index.kind(), general);
        Set<String> leftOutBy = new TreeSet<>();
        try {
            List<ObjectNode> records = List.of(record.fields());
            for (Stage stage : chain.stages()) {
                List<ObjectNode> next = new ArrayList<>(records.size());
                records.forEach(fields -> next.addAll(stage.apply(fields, index, leftOutBy::add)));
                records = next;
            }
            List<IndexRecord> shaped = new ArrayList<>(records.size());
            for (ObjectNode fields : records) {
                if (fields.path(IndexRecord.OBJECT_ID).isNumber()) {
                    fields.put(IndexRecord.OBJECT_ID, Conversion.text(fields.get(IndexRecord.OBJECT_ID)));
                }
                chain.fitting()
                        .map(fitting -> fitting.apply(fields))
                        .orElse(List.of(fields))
                        .forEach(part -> shaped.add(new IndexRecord(record.index(), part)));
            }
            return shaped.isEmpty()
                    ? new Build.Gone(String.join(" and ", leftOutBy) + " leaves it out")
                    : new Build.Records(shaped);
        } catch (Unfit e) {
            return new Build.Held(new Problem("record " + Text.quote(record.objectId()) + ": " + e.what, e.remedy));
        }
    }

    Set<String> kinds() {
        return byKind.keySet();
    }

    /** The fields that a kind's mapping expects the source itself to give. */
    Stream<FieldPath> sourcesOf(String kind) {
        List<Stage> stages = byKind.getOrDefault(kind, general).stages();
        return stages.stream().limit(stages.get(0).addsFields ? 1 : 2).flatMap(stage -> stage.mapping.sources());
    }

    @Override
    public String fingerprint() {
        return Stream.concat(Stream.of(general), byKind.values().stream())
                .flatMap(chain -> chain.stages().stream())
                .flatMap(stage -> stage.hooks.stream())
                .map(LoadedHook::fingerprint)
                .distinct()
                .collect(Collectors.joining(" "));
    }
}
