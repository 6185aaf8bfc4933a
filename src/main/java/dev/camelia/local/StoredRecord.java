package dev.camelia.local;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** One version of a record: its bytes as they came or, in the digest-only mode, just their digest. */
final class StoredRecord {
    private final String id;
    private final byte @Nullable [] json;
    private final int size;
    private final long digest;

    StoredRecord(String id, byte[] json, boolean digestOnly) {
        this.id = id;
        this.json = digestOnly ? null : json;
        size = json.length;
        digest = digestOnly ? RecordDigest.of(json) : 0;
    }

    String id() {
        return id;
    }

    int size() {
        return size;
    }

    byte[] json() {
        if (json == null) {
            throw ApiError.badRequest("This local Algolia keeps only digests of records");
        }
        return json;
    }

    ObjectNode tree() {
        return (ObjectNode) Trees.parse(json());
    }

    long digest() {
        return json == null ? digest : RecordDigest.of(json);
    }
}
