package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Answer;
import dev.camelia.algolia.Application;
import dev.camelia.algolia.Outlet;
import dev.camelia.algolia.Refusal;
import dev.camelia.algolia.Write;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Stands in for an application during a dry run: it reads from the real one, and notes what would be written. */
public final class Notebook implements Outlet {
    private final Application application;
    private final Map<String, Set<String>> stamps = new ConcurrentHashMap<>();
    private final Function<String, Set<String>> stampFields;
    private final Map<String, Differences> differences = new ConcurrentHashMap<>();

    /** @param stampFields gives those of an index, whose changes are not worth showing */
    public Notebook(Application application, Function<String, Set<String>> stampFields) {
        this.stampFields = stampFields;
        this.application = application;
    }

    public Map<String, Differences> differences() {
        return new TreeMap<>(differences);
    }

    @Override
    public Application application() {
        return application;
    }

    @Override
    public boolean isDryRun() {
        return true;
    }

    @Override
    public Answer write(List<Write> writes, Lane lane) {
        Map<String, List<Write>> byIndex = writes.stream().collect(Collectors.groupingBy(Write::index));
        Map<String, Map<String, ObjectNode>> live = new HashMap<>();
        try {
            byIndex.forEach((index, own) -> live.put(
                    index,
                    application.read(index, own.stream().map(Write::objectId).toList())));
        } catch (Refusal refusal) {
            return new Answer.Failed(refusal.problem(), false, false, true);
        }
        for (Write write : writes) {
            note(
                    write,
                    Optional.ofNullable(
                            live.getOrDefault(write.index(), Map.of()).get(write.objectId())));
        }
        return new Answer.Accepted(Map.of(), false);
    }

    private void note(Write write, Optional<ObjectNode> live) {
        Differences index = differences.computeIfAbsent(write.index(), name -> new Differences());
        if (write.action() == Write.Action.DELETE) {
            index.add(Differences.Kind.SURPLUS, write.objectId(), List.of());
        } else if (live.isEmpty()) {
            if (write.action() != Write.Action.UPDATE_EXISTING) {
                index.add(Differences.Kind.MISSING, write.objectId(), List.of());
            }
        } else {
            index.add(
                    Differences.Kind.STALE,
                    write.objectId(),
                    FieldChange.between(
                                    live.get(),
                                    (ObjectNode) Json.parse(write.body()),
                                    stamps.computeIfAbsent(write.index(), stampFields))
                            .stream()
                            .filter(change -> write.action() == Write.Action.REPLACE
                                    || change.after().isPresent())
                            .toList());
        }
    }
}
