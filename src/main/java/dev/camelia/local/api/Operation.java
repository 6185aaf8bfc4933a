package dev.camelia.local.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import java.util.UUID;

/**
 * One action of a batch.
 *
 * @param objectId empty if the body has none
 * @param body JSON whose objectID, if it has one, is a string
 */
record Operation(String index, Action action, String objectId, byte[] body) {
    enum Action {
        ADD("addObject", "addObject"),
        UPDATE("updateObject", "addObject"),
        PARTIAL("partialUpdateObject", "addObject"),
        PARTIAL_NO_CREATE("partialUpdateObjectNoCreate", "addObject"),
        DELETE("deleteObject", "deleteObject"),
        CLEAR("clear", "deleteIndex"),
        DELETE_INDEX("delete", "deleteIndex");

        final String wireName;
        final String right;

        Action(String wireName, String right) {
            this.wireName = wireName;
            this.right = right;
        }

        static Action named(String name) {
            for (Action action : values()) {
                if (action.wireName.equals(name)) {
                    return action;
                }
            }
            throw ApiError.badRequest("Invalid action: " + name);
        }

        boolean wholeIndex() {
            return this == CLEAR || this == DELETE_INDEX;
        }

        boolean writesRecord() {
            return right.equals("addObject");
        }
    }

    static Operation of(String index, Action action, JsonNode body) {
        if (!(body instanceof ObjectNode record)) {
            throw ApiError.badRequest("A record must be an object");
        }
        JsonNode id = record.path("objectID");
        if (id.isTextual() || id.isIntegralNumber()) {
            record.put("objectID", id.asText());
        } else if (!id.isMissingNode()) {
            throw ApiError.badRequest("objectID must be a string or an integer");
        } else if (action == Action.ADD) {
            record.put("objectID", UUID.randomUUID() + "_generated");
        }
        return new Operation(index, action, record.path("objectID").asText(), Trees.bytes(record));
    }
}
