package dev.camelia.source.kontent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Document;
import dev.camelia.model.DocumentFormat;
import dev.camelia.model.Entry;
import dev.camelia.model.Link;
import dev.camelia.model.Location;
import dev.camelia.model.Marks;
import dev.camelia.model.Mirror;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;

/** Blobs on their way into the mirror, and the clears that overrule them. */
public record KontentFormat(KontentSettings settings) implements DocumentFormat {
    @Override
    public List<Location> locations() {
        return List.of(
                Location.of("blobs", Location.Role.DOCUMENTS, settings.blobs(), settings.include(), Duration.ZERO));
    }

    @Override
    public String fingerprint() {
        return "kontent 1";
    }

    @Override
    public Content read(Document document) {
        return BlobReader.read(document).content();
    }

    @Override
    public void obey(JsonNode order, Mirror mirror, Instant now, BiConsumer<String, Content> rewritten) {
        Link target = Clear.from(order).target();
        // A clear without delay is dated back, so that no clock that is set back undoes it.
        Instant moment = settings.clearDelay().map(now::plus).orElse(Instant.EPOCH);
        mirror.forEachLinkTo(
                target.kind(),
                target.target(),
                address -> Blob.at(List.of(address), mirror).stream()
                        .filter(blob -> blob.action() == Blob.Action.WRITE)
                        .filter(blob -> blob.cleared()
                                .filter(earlier -> !earlier.isAfter(now))
                                .isEmpty())
                        .forEach(blob -> rewritten.accept(
                                blob.name(), blob.clearedAt(moment).content())));
    }

    @Override
    public void affected(List<Entry> changed, Mirror mirror, Marks marks) {
        for (Entry entry : changed) {
            Blob blob = Blob.of(entry);
            if (!blob.id().isEmpty()) {
                marks.unit(blob.id());
            }
            if (blob.action() == Blob.Action.DELETE_BY_CODENAME) {
                mirror.forEachLinkTo(
                        Blob.HAS_CODENAME,
                        blob.codename(),
                        address -> Blob.at(List.of(address), mirror).forEach(named -> marks.unit(named.id())));
            }
        }
    }
}
