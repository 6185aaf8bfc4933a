package dev.camelia.local.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Request;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Application;
import dev.camelia.local.store.Index;
import java.util.List;
import java.util.Set;

/** The endpoints about whole indices: listing, tasks, copy and move. */
public final class IndexApi {
    private IndexApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of("listIndices", "GET /1/indexes", "listIndexes", IndexApi::list),
                Endpoint.of("getTask", "GET {i}/task/{task}", "addObject", IndexApi::task),
                Endpoint.of("getAppTask", "GET /1/task/{task}", "editSettings", IndexApi::task),
                Endpoint.of("operationIndex", "POST {i}/operation", "addObject", IndexApi::operation));
    }

    private static Reply list(Call call) {
        List<ObjectNode> all = call.app().indices().stream()
                .filter(index -> call.access().covers(index.name()))
                .map(Index::summary)
                .toList();
        Request request = call.request();
        int size = Math.max(1, request.query().containsKey("page") ? request.number("hitsPerPage", 100) : all.size());
        return Reply.ok(Trees.object()
                .put("nbPages", Math.max(1, (all.size() + size - 1) / size))
                .set("items", Trees.page(all, request.number("page", 0), size)));
    }

    private static Reply task(Call call) {
        if (!call.variable("task").matches("\\d{1,18}")) {
            throw ApiError.badRequest("taskID is not valid");
        }
        boolean published = call.app().tasks().published(Long.parseLong(call.variable("task")));
        return Reply.ok(Trees.object().put("status", published ? "published" : "notPublished"));
    }

    private static Reply operation(Call call) {
        ObjectNode body = call.request().object();
        String source = call.indexName();
        String destination = call.allowed(body.path("destination").asText());
        if (source.equals(destination)) {
            throw ApiError.badRequest("The source and the destination are the same index");
        }
        Runnable change = switch (body.path("operation").asText()) {
            case "copy" -> copy(call.app(), source, destination, Trees.texts(body.path("scope")));
            case "move" -> move(call.app(), source, destination);
            default -> throw ApiError.badRequest("operation must be copy or move");
        };
        return Reply.ok(call.receipt(call.app().tasks().add(Set.of(source, destination), change), "updatedAt"));
    }

    private static Runnable copy(Application app, String source, String destination, List<String> scopes) {
        if (!Index.SCOPES.containsAll(scopes)) {
            throw ApiError.badRequest("scope must be among " + Index.SCOPES);
        }
        if (app.find(destination)
                .filter(index -> index.hasReplicas()
                        || (scopes.isEmpty() && index.primary().isPresent()))
                .isPresent()) {
            throw ApiError.badRequest("cannot copy to a primary/replica index");
        }
        app.requireRoomFor(List.of(destination));
        return () -> {
            if (app.find(source).isPresent() || app.conditions().copyOfMissingIndexCreates()) {
                Index from = app.find(source).orElseGet(() -> new Index(source, app.now()));
                Index to = app.touch(destination);
                to.copyFrom(from, scopes.isEmpty() ? Index.SCOPES : scopes);
                if (scopes.isEmpty()) {
                    to.replaceRecords(from.records().copy());
                }
            }
        };
    }

    private static Runnable move(Application app, String source, String destination) {
        app.refuseOnReplica(source, "move");
        app.refuseOnReplica(destination, "move");
        if (app.find(source).filter(Index::hasReplicas).isPresent()) {
            throw ApiError.badRequest("cannot move an index that has replicas");
        }
        return () -> app.find(source).ifPresent(from -> {
            Index to = app.touch(destination);
            to.copyFrom(from, Index.SCOPES);
            to.replaceRecords(from.records());
            app.delete(source);
        });
    }
}
