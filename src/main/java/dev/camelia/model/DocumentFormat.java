package dev.camelia.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The format of a {@link Location.Role#DOCUMENTS} location. Each file is one entry, which goes when the file does. */
public interface DocumentFormat extends FileFormat {
    record Content(byte[] body, List<Link> links) {}

    /** @throws BadInput if the file must be held, which leaves its earlier entry in place */
    Content read(Document document);

    /**
     * Carries out an order from the files' producer, after every file has been taken in. The new entries that it
     * names stand until their files are written again, and what they delete at once needs no approval.
     */
    void obey(JsonNode order, Mirror mirror, Instant now, BiConsumer<String, Content> rewritten);

    @Override
    default void read(Part part, Edits edits) {
        throw new IllegalStateException("documents are read whole");
    }

    @Override
    default Optional<Edit.Put> combine(Optional<byte[]> previous, List<Edit> edits) {
        throw new IllegalStateException("a document has one edit at a time");
    }
}
