package dev.camelia.sync;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Address;
import dev.camelia.model.Build;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Outline;
import dev.camelia.model.Problem;
import dev.camelia.model.Shaper;
import dev.camelia.model.Text;
import dev.camelia.state.Slot;
import dev.camelia.state.UnitQueue;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns what a source built into the records that go out, or the reason why they cannot. */
public final class Shaping {
    /** No plan refuses a record below this size, so there it does no harm that a file's JSON has spaces to spare. */
    private static final int SMALLEST_LIMIT = 10_000;

    private final Pipeline pipeline;

    public Shaping(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /** The unit after the pipeline's mapping. Each record has a usable objectID of its own. */
    public Build shape(String unit, Build build, Function<String, Optional<IndexSpec>> indices) {
        if (!(build instanceof Build.Records built)) {
            return build;
        }
        List<IndexRecord> records = new ArrayList<>(built.records().size());
        List<Build.HeldIn> heldIn = new ArrayList<>(built.held());
        Build.Gone filtered = new Build.Gone("it has no records");
        for (IndexRecord record : built.records()) {
            Build shaped = indices.apply(record.index())
                    .map(index -> shape(record, index))
                    .orElseGet(() -> new Build.Held(new Problem(
                            unit + " has a record for the undeclared index " + record.index(), "Run camelia retry.")));
            if (shaped instanceof Build.Held held) {
                heldIn.add(new Build.HeldIn(record.index(), "", held.problem()));
            } else if (shaped instanceof Build.Records more) {
                for (IndexRecord whole : more.records()) {
                    records.add(
                            pipeline.sharing().splitsRecords()
                                    ? new IndexRecord(
                                            whole.index(), pipeline.sharing().ours(whole.fields()))
                                    : whole);
                }
            } else {
                filtered = (Build.Gone) shaped;
            }
        }
        if (!heldIn.isEmpty()) {
            Map<String, Build.HeldIn> byIndex = new LinkedHashMap<>();
            heldIn.forEach(part -> byIndex.putIfAbsent(part.index(), part));
            if (!byIndex.keySet().stream().allMatch(name -> indices.apply(name).isPresent())
                    || (built.held().isEmpty()
                            && built.records().stream().allMatch(record -> byIndex.containsKey(record.index())))) {
                return new Build.Held(heldIn.get(0).problem(), build.changesAt());
            }
            records.removeIf(record -> byIndex.containsKey(record.index()));
            heldIn.retainAll(byIndex.values());
        } else if (records.isEmpty()) {
            return new Build.Gone(filtered.reason(), build.changesAt());
        }
        return faultIn(unit, records)
                .<Build>map(problem -> new Build.Held(problem, build.changesAt()))
                .orElseGet(() -> new Build.Records(records, build.changesAt(), heldIn));
    }

    private Build shape(IndexRecord record, IndexSpec index) {
        try {
            return pipeline.shaper().shape(record, index);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            return new Build.Held(new Problem(
                    "record " + Text.quote(record.objectId()) + " cannot be shaped: " + Failure.problemOf(e),
                    "Correct the record or the mapping."));
        }
    }

    private Optional<Problem> faultIn(String unit, List<IndexRecord> records) {
        Set<List<String>> seen = new HashSet<>();
        for (IndexRecord record : records) {
            JsonNode id = record.id();
            if (id.isNumber()) {
                record.fields().put(IndexRecord.OBJECT_ID, id.asText());
            } else if (!id.isTextual() || id.textValue().isEmpty() || !Address.storable(id.textValue())) {
                return Optional.of(new Problem(
                        "a record of " + Text.quote(unit) + " has no usable objectID",
                        "Give it a text of at most " + Text.number(Address.MAX_BYTES) + " bytes."));
            }
            if (pipeline.sharing().isPartial() && Sharing.looksLikeAnOperation(record.fields())) {
                return Optional.of(new Problem(
                        "a value in record " + Text.quote(record.objectId())
                                + " has the key _operation, which Algolia would carry out",
                        "Rename that key."));
            }
            if (records.size() > 1 && !seen.add(List.of(record.index(), record.objectId()))) {
                return Optional.of(new Problem(
                        Text.quote(unit) + " gives two records the objectID " + Text.quote(record.objectId()),
                        "Make their ids differ."));
            }
        }
        return Optional.empty();
    }

    /** Why a record of this size cannot be sent. */
    public Optional<Problem> tooBig(IndexRecord record, int bytes) {
        if (bytes <= pipeline.maxRecordBytes()) {
            return Optional.empty();
        }
        String largest = record.fields().properties().stream()
                .max(Comparator.comparingInt(field -> Json.bytes(field.getValue()).length))
                .map(Map.Entry::getKey)
                .orElse("");
        return Optional.of(new Problem(
                "record " + Text.quote(record.objectId()) + " for " + record.index() + " has " + Text.number(bytes)
                        + " bytes, and the limit is " + Text.number(pipeline.maxRecordBytes()),
                "Shorten, drop, trim or split its largest field, " + Text.quote(largest)
                        + ", or raise max-record-bytes if the plan allows."));
    }

    /** If not, a record that its source holds as JSON can go out as it is. */
    boolean needsTrees() {
        return pipeline.shaper() != Shaper.NONE
                || pipeline.sharing().isPartial()
                || pipeline.sharing().splitsRecords();
    }

    Shaped encode(UnitQueue.Marked marked, Build build, Indices.View indices) {
        Build shaped = shape(
                marked.unit(),
                build,
                name -> Optional.ofNullable(indices.byName().get(name)).map(Target::spec));
        if (!(shaped instanceof Build.Records built)) {
            return new Shaped(
                    marked,
                    List.of(),
                    shaped instanceof Build.Held held ? Optional.of(held.problem()) : Optional.empty(),
                    shaped.changesAt());
        }
        List<Shaped.Item> items = new ArrayList<>(built.records().size());
        for (IndexRecord record : built.records()) {
            Target target = requireNonNull(indices.byName().get(record.index()));
            Outline outline;
            try {
                outline = record.original(Math.min(SMALLEST_LIMIT, pipeline.maxRecordBytes()))
                        .orElseGet(() -> Outline.of(record.view()));
            } catch (UncheckedIOException | NumberFormatException e) {
                Problem problem = new Problem(
                        "record " + Text.quote(record.objectId()) + " cannot be written: " + Failure.problemOf(e),
                        "Correct the record or the mapping.");
                return new Shaped(marked, List.of(), Optional.of(problem), shaped.changesAt());
            }
            items.add(new Shaped.Item(
                    target,
                    // Often the same text, which a chunk then holds only once.
                    new Slot(target.id(), record.objectId().equals(marked.unit()) ? marked.unit() : record.objectId()),
                    outline.json(),
                    outline.hash(target.spec().stampFields()),
                    target.traits().of(outline),
                    tooBig(record, outline.json().length)));
        }
        return new Shaped(marked, items, Optional.empty(), shaped.changesAt(), built.held());
    }
}
