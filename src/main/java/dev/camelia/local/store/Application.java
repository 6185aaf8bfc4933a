package dev.camelia.local.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.local.http.ApiError;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One Algolia application. Whoever uses it holds its monitor. */
public final class Application {
    private final Clock clock;
    private final boolean digestOnly;
    private final Conditions conditions;
    private final Counters counters;
    private final Map<String, Index> indices = new TreeMap<>();
    private final Tasks tasks;
    private final Keys keys;
    private final Pushes pushes;
    private final Deque<JsonNode> events = new ArrayDeque<>();

    public Application(Clock clock, boolean digestOnly, Conditions conditions, Counters counters) {
        this.clock = clock;
        this.digestOnly = digestOnly;
        this.conditions = conditions;
        this.counters = counters;
        tasks = new Tasks(clock, conditions);
        keys = new Keys(clock);
        pushes = new Pushes(clock, conditions);
    }

    public Instant now() {
        return clock.instant();
    }

    public boolean digestOnly() {
        return digestOnly;
    }

    public Conditions conditions() {
        return conditions;
    }

    public Counters counters() {
        return counters;
    }

    public Tasks tasks() {
        return tasks;
    }

    public Keys keys() {
        return keys;
    }

    public Pushes pushes() {
        return pushes;
    }

    /** The Insights events received, oldest first. */
    public Deque<JsonNode> events() {
        return events;
    }

    public Collection<Index> indices() {
        return indices.values();
    }

    public Optional<Index> find(String name) {
        return Optional.ofNullable(indices.get(name));
    }

    public Index existing(String name) {
        return find(name).orElseThrow(() -> ApiError.notFound("Index " + name + " does not exist"));
    }

    /** The index, about to be changed. A write creates a missing one. */
    public Index touch(String name) {
        Index index = indices.computeIfAbsent(name, missing -> new Index(name, now()));
        index.updated(now());
        return index;
    }

    public void delete(String name) {
        find(name).ifPresent(index -> replicasOf(index).forEach(Index::detach));
        indices.remove(name);
    }

    public List<Index> replicasOf(Index primary) {
        return indices.values().stream().filter(index -> index.follows(primary)).toList();
    }

    /** The index and, if asked, its replicas, all about to be changed. */
    public List<Index> touch(String name, boolean withReplicas) {
        Index index = touch(name);
        return withReplicas
                ? Stream.concat(Stream.of(index), replicasOf(index).stream()).toList()
                : List.of(index);
    }

    public void refuseOnReplica(String name, String operation) {
        if (find(name).flatMap(Index::primary).isPresent()) {
            throw ApiError.forbidden("cannot apply the " + operation + " operation on a replica index");
        }
    }

    public void requireRoomFor(Collection<String> names) {
        long added = names.stream().filter(name -> !indices.containsKey(name)).count();
        if (added > 0 && indices.size() + added > conditions.maxIndices()) {
            throw ApiError.forbidden("Too many indices (" + (indices.size() + added) + ">" + conditions.maxIndices()
                    + "), please remove unused indices before pushing more data.");
        }
    }

    public void requireRecordQuota() {
        long billed = indices.values().stream()
                .filter(index -> !index.virtual())
                .mapToLong(index -> index.records().size())
                .sum();
        if (billed >= conditions.maxRecords()) {
            throw ApiError.forbidden("You have exceeded your Record quota. Change your plan or delete records.");
        }
    }
}
