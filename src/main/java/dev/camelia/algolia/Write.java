package dev.camelia.algolia;

import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;

/**
 * One operation on one record.
 *
 * @param body the record as JSON; for a deletion, an object that holds only the objectID
 */
public record Write(Action action, String index, String objectId, byte[] body) {
    public enum Action {
        REPLACE("updateObject"),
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

    /** About how many bytes it adds to a request. */
    public int weight() {
        return body.length + 40;
    }
}
