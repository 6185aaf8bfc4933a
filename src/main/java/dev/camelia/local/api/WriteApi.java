package dev.camelia.local.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.api.Operation.Action;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Access;
import dev.camelia.local.store.Application;
import dev.camelia.local.store.Conditions;
import dev.camelia.local.store.Index;
import dev.camelia.local.store.Records;
import dev.camelia.local.store.StoredRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The endpoints that write records. A request is checked whole before any of it is queued. */
public final class WriteApi {
    private WriteApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of("batch", "POST {i}/batch", Access.ANY, WriteApi::batch),
                Endpoint.of("multipleBatch", "POST /1/indexes/*/batch", Access.ANY, WriteApi::multipleBatch),
                Endpoint.of(
                        "saveObject",
                        "POST {i}",
                        "addObject",
                        call -> Reply.of(
                                201, single(call, Action.ADD, call.request().object(), "createdAt"))),
                Endpoint.of(
                        "addOrUpdateObject",
                        "PUT {i}/{id}",
                        "addObject",
                        call -> byId(call, Action.UPDATE, "updatedAt")),
                Endpoint.of(
                        "partialUpdateObject",
                        "POST {i}/{id}/partial",
                        "addObject",
                        call -> byId(
                                call,
                                call.request().flag("createIfNotExists", true)
                                        ? Action.PARTIAL
                                        : Action.PARTIAL_NO_CREATE,
                                "updatedAt")),
                Endpoint.of(
                        "deleteObject",
                        "DELETE {i}/{id}",
                        "deleteObject",
                        call -> byId(call, Action.DELETE, "deletedAt")),
                Endpoint.of(
                        "clearObjects",
                        "POST {i}/clear",
                        "deleteIndex",
                        call -> Reply.ok(single(call, Action.CLEAR, Trees.object(), "updatedAt"))),
                Endpoint.of(
                        "deleteIndex",
                        "DELETE {i}",
                        "deleteIndex",
                        call -> Reply.ok(single(call, Action.DELETE_INDEX, Trees.object(), "deletedAt"))));
    }

    private static Reply batch(Call call) {
        String index = call.indexName();
        List<Operation> operations = BatchReader.read(call.request().body(), index);
        Long task = accept(call, operations).get(index);
        return withIds(
                Trees.object()
                        .put("taskID", task != null ? task : call.app().tasks().add(Set.of(index), () -> {})),
                operations);
    }

    private static Reply multipleBatch(Call call) {
        List<Operation> operations = BatchReader.read(call.request().body(), "");
        ObjectNode answer = Trees.object();
        accept(call, operations).forEach(answer.putObject("taskID")::put);
        return withIds(answer, operations);
    }

    private static Reply withIds(ObjectNode answer, List<Operation> operations) {
        ArrayNode ids = answer.putArray("objectIDs");
        operations.stream()
                .filter(operation -> !operation.action().wholeIndex())
                .forEach(operation -> ids.add(operation.objectId()));
        return Reply.ok(answer);
    }

    private static Reply byId(Call call, Action action, String timeField) {
        return Reply.ok(single(call, action, call.request().object().put("objectID", call.variable("id")), timeField));
    }

    private static ObjectNode single(Call call, Action action, ObjectNode body, String timeField) {
        Operation operation = Operation.of(call.indexName(), action, body);
        ObjectNode answer =
                call.receipt(requireNonNull(accept(call, List.of(operation)).get(operation.index())), timeField);
        return action.writesRecord() ? answer.put("objectID", operation.objectId()) : answer;
    }

    /** Queues the operations, and gives the task of each index. */
    public static Map<String, Long> accept(Call call, List<Operation> operations) {
        Application app = call.app();
        Map<String, List<Operation>> byIndex = operations.stream()
                .collect(Collectors.groupingBy(Operation::index, LinkedHashMap::new, Collectors.toList()));
        for (String index : byIndex.keySet()) {
            app.refuseOnReplica(call.allowed(index), call.request().method().equals("DELETE") ? "delete" : "batch");
        }
        for (int position = 0; position < operations.size(); position++) {
            check(call, operations.get(position), position);
        }
        if (operations.stream().anyMatch(operation -> operation.action().writesRecord())) {
            app.requireRoomFor(byIndex.keySet());
            app.requireRecordQuota();
        }
        Map<String, Long> tasks = new LinkedHashMap<>();
        byIndex.forEach((index, own) -> {
            own.stream()
                    .map(Operation::action)
                    .filter(action -> !action.wholeIndex())
                    .collect(Collectors.groupingBy(action -> action.wireName, Collectors.counting()))
                    .forEach((action, count) -> app.counters().operations(index, action, count));
            tasks.put(index, app.tasks().add(Set.of(index), () -> apply(app, index, own)));
        });
        return tasks;
    }

    private static void check(Call call, Operation operation, int position) {
        Action action = operation.action();
        call.access().require(action.right);
        if (operation.objectId().isEmpty() && !action.wholeIndex()) {
            throw ApiError.badRequest(
                    "Missing or empty objectID for " + action.wireName + " at the position " + position);
        }
        byte[] record = operation.body();
        if (action == Action.PARTIAL || action == Action.PARTIAL_NO_CREATE) {
            record = merged(call.app().find(operation.index()).map(Index::records), operation)
                    .orElse(record);
        }
        Conditions conditions = call.app().conditions();
        // The limit is on the record without white space, so only one that looks too big is worth parsing.
        if (record.length > conditions.maxRecordBytes() && action.writesRecord()) {
            int size = Trees.bytes(Trees.parse(record)).length;
            if (size > conditions.maxRecordBytes()) {
                throw conditions.tooBig(position, operation.objectId(), size);
            }
        }
    }

    private static void apply(Application app, String name, List<Operation> operations) {
        Index index = null;
        for (Operation operation : operations) {
            if (index == null) {
                index = app.touch(name);
            }
            Records records = index.records();
            Consumer<byte[]> store =
                    json -> records.put(new StoredRecord(operation.objectId(), json, app.digestOnly()));
            switch (operation.action()) {
                case ADD, UPDATE -> store.accept(operation.body());
                case PARTIAL, PARTIAL_NO_CREATE ->
                    merged(Optional.of(records), operation).ifPresent(store);
                case DELETE -> records.remove(operation.objectId());
                case CLEAR -> index.replaceRecords(new Records());
                case DELETE_INDEX -> {
                    app.delete(name);
                    index = null;
                }
            }
        }
    }

    private static Optional<byte[]> merged(Optional<Records> records, Operation operation) {
        Optional<ObjectNode> stored =
                records.flatMap(all -> all.get(operation.objectId())).map(StoredRecord::tree);
        Optional<ObjectNode> result =
                PartialUpdate.apply(stored.orElseGet(Trees::object), Trees.parse(operation.body()));
        return result.filter(record -> stored.isPresent() || operation.action() == Action.PARTIAL)
                .map(Trees::bytes);
    }
}
