package dev.camelia.local.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.Trees;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An index as searches see it. A replica has settings, synonyms and rules of its own, and its primary's records. */
public final class Index {
    /** What a scoped copy can carry. */
    public static final List<String> SCOPES = List.of("settings", "synonyms", "rules");

    private static final List<String> NEVER_COPIED = List.of("replicas", "mode", "enableReRanking");

    private final String name;
    private final Instant createdAt;
    private Instant updatedAt;
    private Records records = new Records();
    private ObjectNode settings = Trees.object();
    private final Map<String, ObjectNode> synonyms = new TreeMap<>();
    private final Map<String, ObjectNode> rules = new TreeMap<>();
    private @Nullable Index primary;
    private boolean virtual;

    public Index(String name, Instant now) {
        this.name = name;
        createdAt = now;
        updatedAt = now;
    }

    public String name() {
        return name;
    }

    void updated(Instant now) {
        updatedAt = now;
    }

    public Records records() {
        return primary == null ? records : primary.records();
    }

    public void replaceRecords(Records others) {
        records = others;
    }

    /** The settings that were set, without defaults. */
    public ObjectNode settings() {
        return settings;
    }

    /** Merges by top-level key, where null restores the default. */
    public void changeSettings(ObjectNode changes) {
        ObjectNode changed = settings.deepCopy();
        changed.setAll(changes);
        settings = changed.removeNulls();
    }

    public Map<String, ObjectNode> synonyms() {
        return synonyms;
    }

    public Map<String, ObjectNode> rules() {
        return rules;
    }

    public void copyFrom(Index source, Collection<String> scopes) {
        if (scopes.contains("settings")) {
            ObjectNode copied = source.settings.deepCopy().remove(NEVER_COPIED);
            settings = copied.setAll(settings.deepCopy().retain(NEVER_COPIED));
        }
        if (scopes.contains("synonyms")) {
            synonyms.clear();
            synonyms.putAll(source.synonyms);
        }
        if (scopes.contains("rules")) {
            rules.clear();
            rules.putAll(source.rules);
        }
    }

    public Optional<Index> primary() {
        return Optional.ofNullable(primary);
    }

    boolean follows(Index other) {
        return other.equals(primary);
    }

    public boolean hasReplicas() {
        return !settings.path("replicas").isEmpty();
    }

    public boolean virtual() {
        return virtual;
    }

    public void follow(Index newPrimary, boolean asView) {
        primary = newPrimary;
        virtual = asView;
        records = new Records();
    }

    /** A standard replica keeps the records that it had; a virtual one never had any. */
    public void detach() {
        records = virtual ? new Records() : records().copy();
        primary = null;
        virtual = false;
    }

    public ObjectNode summary() {
        ObjectNode item = Trees.object()
                .put("name", name)
                .put("createdAt", createdAt.toString())
                .put("updatedAt", updatedAt.toString())
                .put("entries", records().size())
                .put("dataSize", records().bytes())
                .put("fileSize", records().bytes())
                .put("lastBuildTimeS", 0)
                .put("numberOfPendingTasks", 0)
                .put("pendingTask", false);
        if (primary != null) {
            item.put("primary", primary.name);
        }
        if (virtual) {
            item.put("virtual", true);
        }
        return hasReplicas() ? item.set("replicas", settings.get("replicas")) : item;
    }
}
