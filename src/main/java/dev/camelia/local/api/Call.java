package dev.camelia.local.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Request;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Access;
import dev.camelia.local.store.Application;
import dev.camelia.local.store.Index;
import java.util.Map;
import java.util.Set;

/** A request whose application and key are known. Its handler runs under that application's lock. */
public record Call(Request request, Map<String, String> variables, Application app, Access access) {
    private static final int LONGEST_INDEX_NAME = 255;

    String variable(String name) {
        return requireNonNull(variables.get(name));
    }

    String indexName() {
        return allowed(variable("index"));
    }

    public Index index() {
        return app.existing(indexName());
    }

    /** Checks an index name, and that the key covers it. */
    String allowed(String name) {
        if (name.isEmpty()
                || name.equals("*")
                || name.contains("/")
                || name.contains("&&")
                || name.length() > LONGEST_INDEX_NAME) {
            throw ApiError.badRequest("indexName is not valid");
        }
        if (!access.covers(name)) {
            throw ApiError.forbidden("Index not allowed with this API key");
        }
        return name;
    }

    /** Queues a change to the index of the path, and gives the usual answer with the time under {@code timeField}. */
    ObjectNode task(String timeField, Runnable change) {
        return receipt(app.tasks().add(Set.of(indexName()), change), timeField);
    }

    ObjectNode receipt(long task, String timeField) {
        return Trees.object().put("taskID", task).put(timeField, app.now().toString());
    }
}
