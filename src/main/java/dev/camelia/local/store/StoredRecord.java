package dev.camelia.local.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.JsonScanner;
import dev.camelia.local.http.Trees;
import java.util.Arrays;
import java.util.function.Predicate;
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

    /** Some of its top-level members. The others are passed over unparsed. */
    public ObjectNode members(Predicate<String> wanted) {
        ObjectNode members = Trees.object();
        JsonScanner scanner = new JsonScanner(json());
        for (boolean more = scanner.enter(); more; more = scanner.more('}')) {
            scanner.name();
            String name = scanner.text();
            boolean isText = scanner.peek() == '"';
            int start = scanner.position();
            scanner.skip();
            if (wanted.test(name)) {
                members.set(
                        name,
                        isText
                                ? members.textNode(scanner.text())
                                : Trees.parse(Arrays.copyOfRange(json(), start, scanner.position())));
            }
        }
        return members;
    }

    public long digest() {
        return json == null ? digest : RecordDigest.of(json);
    }
}
