package dev.camelia.local.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.Request;
import dev.camelia.local.http.Trees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;

/** What has arrived since the last reset, over all applications. */
public final class Counters {
    private static final int LINES_KEPT = 1000;

    private final Map<String, Long> requests = new TreeMap<>();
    private final Map<String, Long> actions = new TreeMap<>();
    private final Map<String, Long> indices = new TreeMap<>();
    private final Deque<String> lines = new ArrayDeque<>();
    private long bytes;

    public synchronized void request(String endpoint, Request request) {
        requests.merge(endpoint, 1L, Long::sum);
        bytes += request.wireBytes();
        if (lines.size() == LINES_KEPT) {
            lines.removeFirst();
        }
        lines.add(request.line().replaceFirst(" /1/keys/.+", " /1/keys/****"));
    }

    /** Counts accepted record operations, as Algolia bills them: one each, even if nothing changes. */
    public synchronized void operations(String index, String action, long count) {
        actions.merge(action, count, Long::sum);
        indices.merge(index, count, Long::sum);
    }

    public synchronized void reset() {
        requests.clear();
        actions.clear();
        indices.clear();
        lines.clear();
        bytes = 0;
    }

    public synchronized ObjectNode toJson() {
        ObjectNode json = Trees.object()
                .put("requests", total(requests))
                .put("operations", total(actions))
                .put("bytes", bytes);
        requests.forEach(json.putObject("requestsByEndpoint")::put);
        actions.forEach(json.putObject("operationsByAction")::put);
        indices.forEach(json.putObject("operationsByIndex")::put);
        return json.set("latest", Trees.array(lines));
    }

    private static long total(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
