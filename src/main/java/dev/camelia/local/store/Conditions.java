package dev.camelia.local.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Parameters;
import dev.camelia.local.http.Trees;
import java.time.Duration;

/** The network, plan and habits that the stand-in simulates. Tests change them while it runs. */
public final class Conditions {
    private volatile ObjectNode values;

    public Conditions(Duration latency, Duration publishDelay, int maxRecordBytes) {
        values = Trees.object()
                .put("latencyMillis", latency.toMillis())
                .put("bitsPerSecond", 0)
                .put("publishDelayMillis", publishDelay.toMillis())
                .put("holdPublishing", "")
                .put("holdPushes", false)
                .put("pushTasks", ".*")
                .put("maxRecordBytes", maxRecordBytes)
                .put("maxRecords", Long.MAX_VALUE)
                .put("maxIndices", 1000)
                .put("sizeError", "classic")
                .put("copyOfMissingIndexCreates", true);
    }

    public synchronized ObjectNode update(ObjectNode changes) {
        changes.forEachEntry((name, value) -> {
            if (values.path(name).getNodeType() != value.getNodeType()) {
                throw ApiError.badRequest(
                        "Unknown condition or wrong type: " + name + ". The conditions are " + values);
            }
        });
        Parameters.regex(changes.path("holdPublishing").asText());
        Parameters.regex(changes.path("pushTasks").asText());
        ObjectNode updated = values.deepCopy().setAll(changes);
        values = updated;
        return updated;
    }

    public Duration latency() {
        return Duration.ofMillis(values.path("latencyMillis").asLong());
    }

    public long bitsPerSecond() {
        return values.path("bitsPerSecond").asLong();
    }

    public Duration publishDelay() {
        return Duration.ofMillis(values.path("publishDelayMillis").asLong());
    }

    boolean holdsPublishing(String index) {
        String names = values.path("holdPublishing").asText();
        return !names.isEmpty() && index.matches(names);
    }

    boolean holdsPushes() {
        return values.path("holdPushes").asBoolean();
    }

    public boolean hasPushTask(String index) {
        return index.matches(values.path("pushTasks").asText());
    }

    public int maxRecordBytes() {
        return values.path("maxRecordBytes").asInt();
    }

    long maxRecords() {
        return values.path("maxRecords").asLong();
    }

    int maxIndices() {
        return values.path("maxIndices").asInt();
    }

    public boolean copyOfMissingIndexCreates() {
        return values.path("copyOfMissingIndexCreates").asBoolean();
    }

    /** Algolia's clusters word this in three ways, and a client has to cope with each. */
    public ApiError tooBig(int position, String objectId, int size) {
        return switch (values.path("sizeError").asText()) {
            case "bare" -> ApiError.badRequest("Record is too big");
            case "newer" ->
                ApiError.badRequest("Record %s is too big: size: %d byte(s), maximum allowed: %d byte(s)."
                        .formatted(objectId, size, maxRecordBytes()));
            default -> {
                ApiError error =
                        ApiError.badRequest("Record at the position %d objectID=%s is too big size=%d/%d bytes."
                                .formatted(position, objectId, size, maxRecordBytes()));
                error.body().put("position", position).put("objectID", objectId);
                yield error;
            }
        };
    }
}
