package dev.camelia.local.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import org.jspecify.annotations.Nullable;

/** One version of a record: its bytes as they came or, in the digest-only mode, just their digest. */
public final class StoredRecord {
    private final String id;
    private final byte @Nullable [] json;
    private final int size;
    private final long digest;

    public StoredRecord(String id, byte[] json, boolean digestOnly) {
        this.id = id;
        this.json = digestOnly ? null : json;
        size = json.length;
        digest = digestOnly ? RecordDigest.of(json) : 0;
    }

    public String id() {
        return id;
    }

    public int size() {
        return size;
    }

    public byte[] json() {
        if (json == null) {
            throw ApiError.badRequest("This local Algolia keeps only digests of records");
        }
        return json;
    }

    public ObjectNode tree() {
        return (ObjectNode) Trees.parse(json());
    }

    public long digest() {
        return json == null ? digest : RecordDigest.of(json);
    }
}
