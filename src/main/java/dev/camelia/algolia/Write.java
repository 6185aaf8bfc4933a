package dev.camelia.algolia;

import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * One operation on one record.
 *
 * @param body the record as JSON; for a deletion, an object that holds only the objectID
 */
public record Write(Action action, String index, String objectId, byte[] body) {
    public enum Action {
        REPLACE("updateObject"),
        UPDATE("partialUpdateObject"),
        UPDATE_EXISTING("partialUpdateObjectNoCreate"),
        DELETE("deleteObject");

        private final String wireName;

        Action(String wireName) {
            this.wireName = wireName;
        }

        String wireName() {
            return wireName;
        }
    }

    public static Write deletion(String index, String objectId) {
        return new Write(
                Action.DELETE, index, objectId, Json.bytes(Json.object().put(IndexRecord.OBJECT_ID, objectId)));
    }

    public Write as(Action other, byte[] otherBody) {
        return new Write(other, index, objectId, otherBody);
    }

    /** Cuts writes into requests of at most so many bytes, or of one write. */
    public static List<List<Write>> inBatches(List<Write> writes, int bytes) {
        List<List<Write>> batches = new ArrayList<>();
        long room = 0;
        for (Write write : writes) {
            if (write.weight() > room) {
                batches.add(new ArrayList<>());
                room = bytes;
            }
            batches.get(batches.size() - 1).add(write);
            room -= write.weight();
        }
        return batches;
    }

    /** About how many bytes it adds to a request. */
    public int weight() {
        return body.length + 40;
    }
}
