package dev.camelia.sync;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import java.util.List;
import java.util.Set;

/**
 * Who else writes to a pipeline's indices.
 *
 * @param owns if any, the only attributes that this pipeline writes
 * @param keep attributes that another writer owns
 * @param neighbours the other pipelines that write whole records, to these indices or not
 */
public record Sharing(List<String> owns, List<String> keep, Set<String> neighbours) {
    /** Whether the records themselves are another writer's. */
    public boolean isPartial() {
        return !owns.isEmpty();
    }

    public boolean splitsRecords() {
        return isPartial() || !keep.isEmpty();
    }

    /** The pipelines with which one objectID cannot be shared. */
    public Set<String> rivals() {
        return isPartial() ? Set.of() : neighbours;
    }

    /** Our share of a record, built or live. An owned attribute with no value is null, which clears a stale one. */
    public ObjectNode ours(ObjectNode record) {
        if (!splitsRecords()) {
            return record;
        }
        ObjectNode share = Json.object();
        if (isPartial()) {
            share.set(IndexRecord.OBJECT_ID, record.get(IndexRecord.OBJECT_ID));
            owns.forEach(attribute -> share.set(attribute, record.get(attribute)));
            return share;
        }
        share.setAll(record);
        return share.without(keep);
    }

    /** In a partial update, Algolia takes such a value for a command. */
    static boolean looksLikeAnOperation(ObjectNode record) {
        return record.valueStream().anyMatch(value -> value.has("_operation"));
    }
}
