package dev.camelia.source.kontent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Address;
import dev.camelia.model.Build;
import dev.camelia.model.Document;
import dev.camelia.model.FileFormat;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Mirror;
import dev.camelia.model.Source;
import dev.camelia.model.Text;
import dev.camelia.shape.KontentText;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A unit is a root item. It is what its latest blob says, less what a later delete or a clear has taken away. */
final class KontentSource implements Source {
    private static final List<String> SANITIZED = List.of("content", "heading");

    private final KontentSettings settings;
    private final String index;

    KontentSource(KontentSettings settings, String index) {
        this.settings = settings;
        this.index = index;
    }

    @Override
    public List<IndexSpec> indices(Mirror mirror) {
        return List.of(IndexSpec.of(index, "records", "", index + "_tmp"));
    }

    @Override
    public Optional<FileFormat> files() {
        return Optional.of(new KontentFormat(settings));
    }

    @Override
    public void listUnits(Mirror mirror, Consumer<String> units) {
        mirror.forEach(Document.KIND, entry -> {
            Blob blob = Blob.of(entry);
            if (blob.action() == Blob.Action.WRITE) {
                units.accept(blob.id());
            }
        });
    }

    @Override
    public void build(List<String> units, Mirror mirror, Instant now, BiConsumer<String, Build> built) {
        Map<String, List<Address>> blobs = mirror.linksTo(Blob.OF_ITEM, units);
        for (String unit : units) {
            built.accept(
                    unit,
                    Blob.at(blobs.getOrDefault(unit, List.of()), mirror).stream()
                            .reduce((one, other) -> one.isAfter(other) ? one : other)
                            .map(latest -> build(latest, mirror, now))
                            .orElseGet(() -> new Build.Gone("no blob has this id")));
        }
    }

    private Build build(Blob blob, Mirror mirror, Instant now) {
        if (blob.records().isEmpty()) {
            return new Build.Gone(
                    blob.name() + (blob.action() == Blob.Action.WRITE ? " has no records" : " deletes it"));
        }
        if (blob.cleared().filter(moment -> !moment.isAfter(now)).isPresent()) {
            return new Build.Gone("it was cleared, and " + blob.name() + " has not been written since");
        }
        List<Blob> deletes = mirror.linksTo(Blob.DELETES_CODENAME, blob.codenames()).values().stream()
                .flatMap(addresses -> Blob.at(addresses, mirror).stream())
                .filter(delete -> delete.overrules(blob))
                .toList();
        List<IndexRecord> records = blob.records().stream()
                .filter(record -> deletes.stream()
                        .noneMatch(delete -> blob.codenamesOf(record).contains(delete.codename())))
                .map(record -> new IndexRecord(index, sanitized(record)))
                .toList();
        return records.isEmpty()
                ? new Build.Gone(deletes.get(0).name() + " deletes it, and is newer than " + blob.name())
                : new Build.Records(records, blob.cleared());
    }

    private ObjectNode sanitized(ObjectNode record) {
        for (String field : SANITIZED) {
            if (settings.sanitize() && record.path(field).isTextual()) {
                record.put(field, KontentText.sanitize(record.path(field).asText()));
            }
        }
        return record;
    }

    @Override
    public List<String> unitsOf(String id, Mirror mirror) {
        List<String> byCodename =
                Blob.at(mirror.linksTo(Blob.HAS_CODENAME, List.of(id)).getOrDefault(id, List.of()), mirror).stream()
                        .map(Blob::id)
                        .distinct()
                        .toList();
        return byCodename.isEmpty()
                        || !mirror.linksTo(Blob.OF_ITEM, List.of(id)).isEmpty()
                ? List.of(id)
                : byCodename;
    }

    @Override
    public List<String> explain(String id, Mirror mirror, Instant now) {
        return mirror.linksTo(Blob.OF_ITEM, unitsOf(id, mirror)).values().stream()
                .flatMap(addresses -> Blob.at(addresses, mirror).stream())
                .map(blob -> blob.name() + " was written at "
                        + Instant.ofEpochMilli(blob.written().modified()) + " with "
                        + Text.count(blob.records().size(), "record")
                        + blob.cleared()
                                .filter(now::isBefore)
                                .map(moment ->
                                        ". It was cleared, and goes at " + moment + " unless it is written again")
                                .orElse("")
                        + ".")
                .toList();
    }
}
