package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.RemoteIndex;
import dev.camelia.algolia.RemoteIndex.Entries;
import dev.camelia.algolia.Task;
import dev.camelia.model.Json;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Text;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Brings an index's settings, synonyms and rules in line. Whatever we were not told about stays as it is. */
final class Tuning {
    /** These make a replica's order, so they are never forwarded. */
    private static final List<String> ORDERING = List.of("ranking", "customRanking", "relevancyStrictness");

    private final Setup setup;
    private final RemoteIndex index;
    private final PipelineStore store;
    private final Target target;
    private final Changes changes;
    private final List<Task> tasks = new ArrayList<>();

    Tuning(Setup setup, Target target, PipelineStore store, Changes changes) {
        this.setup = setup;
        this.target = target;
        this.store = store;
        this.changes = changes;
        index = target.remote();
    }

    /** Those that were started, whether or not a later call failed. */
    List<Task> tasks() {
        return tasks;
    }

    void startLikeItsModel() {
        if (setup.like().isEmpty() || index.settings().isPresent()) {
            return;
        }
        RemoteIndex model = target.application().index(setup.like().get());
        if (model.settings().isEmpty()) {
            changes.told().accept(index.name() + " cannot start like " + model.name() + ", which does not exist");
        } else {
            changes.make("start " + index.name() + " like " + model.name(), () -> model.copySetupTo(index.name()))
                    .ifPresent(index::await);
        }
    }

    void applySettings() {
        if (setup.settings().isEmpty()) {
            return;
        }
        Memo memo = Memo.of(store, target, "settings");
        ObjectNode sent = memo.read();
        ObjectNode live = index.settings().orElseGet(Json::object);
        ObjectNode differing = Json.object();
        setup.settings().properties().forEach(wanted -> {
            String key = wanted.getKey();
            boolean isDefault = wanted.getValue().isNull() && sent.path(key).isNull();
            // What we last sent may not be published yet, so it counts as much as what is live.
            if ((!isDefault && !agrees(wanted.getValue(), live.path(key)))
                    || (sent.has(key) && !agrees(wanted.getValue(), sent.get(key)))) {
                differing.set(key, wanted.getValue());
            }
        });
        memo.write(sent.deepCopy().setAll(differing));
        send(differing.deepCopy().without(ORDERING), live, true);
        send(differing.retain(ORDERING), live, false);
    }

    private void send(ObjectNode settings, ObjectNode live, boolean forward) {
        if (!settings.isEmpty()) {
            String described = settings.properties().stream()
                    .map(key -> new FieldChange(
                            key.getKey(), Optional.ofNullable(live.get(key.getKey())), Optional.of(key.getValue())))
                    .map(change -> changes.dryRun() ? change.toString() : change.field())
                    .collect(Collectors.joining(", "));
            changes.make("set on " + index.name() + ": " + described, () -> index.setSettings(settings, forward))
                    .ifPresent(tasks::add);
        }
    }

    void apply(Entries kind) {
        Map<String, ObjectNode> wanted = kind == Entries.RULES ? setup.rules() : setup.synonyms();
        Memo memo = Memo.of(store, target, kind.word());
        ObjectNode ours = memo.read();
        if (wanted.isEmpty() && ours.isEmpty()) {
            return;
        }
        Map<String, ObjectNode> live = index.all(kind);
        ObjectNode digests = Json.object();
        wanted.forEach((id, entry) ->
                digests.put(id, Long.toHexString(RecordHash.of(entry, Set.of()).high())));
        List<String> differing = wanted.entrySet().stream()
                .filter(entry -> !covers(live.getOrDefault(entry.getKey(), Json.object()), entry.getValue())
                        || (ours.has(entry.getKey())
                                && !ours.get(entry.getKey()).equals(digests.get(entry.getKey()))))
                .map(Map.Entry::getKey)
                .toList();
        // They are noted as ours before they exist, so that a crash cannot leave one that is never removed.
        ObjectNode claimed = ours.deepCopy();
        differing.forEach(id -> claimed.put(id, ""));
        memo.write(claimed);
        if (!differing.isEmpty()) {
            changes.make(
                            "save " + kind.word() + " on " + index.name() + ": "
                                    + Text.some(differing, differing.size()),
                            () -> index.save(
                                    kind, differing.stream().map(wanted::get).toList()))
                    .ifPresent(tasks::add);
        }
        ours.properties().stream()
                .map(Map.Entry::getKey)
                .filter(id -> !wanted.containsKey(id))
                .forEach(id -> changes.make(
                                "delete " + id + " from the " + kind.word() + " of " + index.name(),
                                () -> index.delete(kind, id, true))
                        .ifPresent(tasks::add));
        memo.write(digests);
    }

    /** Algolia adds defaults to a synonym or rule, and spells its type in its own way. */
    private static boolean covers(ObjectNode live, ObjectNode wanted) {
        return wanted.properties().stream()
                .allMatch(field -> field.getKey().equals("type")
                        ? field.getValue()
                                .asText()
                                .equalsIgnoreCase(live.path("type").asText())
                        : agrees(field.getValue(), live.path(field.getKey())));
    }

    /** Algolia gives some values back as text, and leaves empty ones out. */
    static boolean agrees(JsonNode wanted, JsonNode live) {
        if (live.isMissingNode() || live.isNull()) {
            return wanted.isNull() || (wanted.isContainerNode() && wanted.isEmpty());
        }
        return RecordHash.same(wanted, live)
                || (wanted.isValueNode()
                        && live.isValueNode()
                        && wanted.asText().equals(live.asText()));
    }
}
