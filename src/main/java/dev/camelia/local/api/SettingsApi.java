package dev.camelia.local.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Application;
import dev.camelia.local.store.Index;
import dev.camelia.local.store.Settings;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The endpoints for settings, through which replicas come and go too. */
public final class SettingsApi {
    private static final int MOST_VIRTUAL_REPLICAS = 20;
    private static final Pattern VIRTUAL = Pattern.compile("virtual\\((.*)\\)");

    private SettingsApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of("getSettings", "GET {i}/settings", "settings", SettingsApi::get),
                Endpoint.of("setSettings", "PUT {i}/settings", "editSettings", SettingsApi::set));
    }

    private static Reply get(Call call) {
        Index index = call.index();
        ObjectNode settings = Settings.of(index);
        if (settings.path("typoTolerance").isBoolean()) {
            // Algolia reports this one as text, whichever way it was set.
            settings.put("typoTolerance", settings.path("typoTolerance").asText());
        }
        index.primary().ifPresent(primary -> settings.put("primary", primary.name()));
        return Reply.ok(settings);
    }

    private static Reply set(Call call) {
        Application app = call.app();
        String name = call.indexName();
        ObjectNode changes = call.request().object();
        changes.remove(List.of("primary", "version"));
        // Algolia's own examples unlink replicas with a list of one empty name.
        if (changes.get("replicas") instanceof ArrayNode names) {
            names.removeIf(entry -> entry.asText().isEmpty());
        }
        Settings.check(changes);
        List<String> forbidden = changes.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !Settings.settableInVirtualReplica(key))
                .toList();
        if (app.find(name).filter(Index::virtual).isPresent() && !forbidden.isEmpty()) {
            throw ApiError.forbidden(
                    "The following settings are forbidden in virtual replicas: " + String.join(", ", forbidden));
        }
        Map<String, Boolean> replicas = replicasIn(call, changes);
        Set<String> involved = new HashSet<>(replicas.keySet());
        involved.add(name);
        app.requireRoomFor(involved);
        boolean forward = call.request().flag("forwardToReplicas", false);
        long task = app.tasks().add(involved, () -> {
            Index index = app.touch(name);
            index.changeSettings(changes);
            if (changes.has("replicas")) {
                relink(app, index, replicas);
            }
            if (forward) {
                app.replicasOf(index)
                        .forEach(replica ->
                                replica.changeSettings(changes.deepCopy().without("replicas")));
            }
        });
        return Reply.ok(call.receipt(task, "updatedAt"));
    }

    /** The replicas' names, each with whether it is virtual. */
    private static Map<String, Boolean> replicasIn(Call call, ObjectNode changes) {
        String primary = call.indexName();
        Map<String, Boolean> replicas = new LinkedHashMap<>();
        for (String entry : Trees.texts(changes.path("replicas"))) {

            call.app().refuseOnReplica(primary, "replicas");
            Matcher virtual = VIRTUAL.matcher(entry);
            String name = call.allowed(virtual.matches() ? virtual.group(1) : entry);
            if (name.equals(primary) || replicas.put(name, virtual.matches()) != null) {
                throw ApiError.badRequest("Index " + name + " is named twice among the primary and its replicas");
            }
            Optional<Index> existing = call.app().find(name);
            if (existing.filter(Index::hasReplicas).isPresent()
                    || existing.flatMap(Index::primary)
                            .filter(other -> !other.name().equals(primary))
                            .isPresent()) {
                throw ApiError.badRequest("Index " + name + " is already a primary, or a replica of another index");
            }
        }
        if (Collections.frequency(replicas.values(), true) > MOST_VIRTUAL_REPLICAS) {
            throw ApiError.badRequest("Too many virtual replicas: an index can have " + MOST_VIRTUAL_REPLICAS);
        }
        return replicas;
    }

    private static void relink(Application app, Index primary, Map<String, Boolean> replicas) {
        app.replicasOf(primary).stream()
                .filter(replica -> !replicas.containsKey(replica.name()))
                .forEach(Index::detach);
        replicas.forEach((name, virtual) -> {
            boolean isNew = app.find(name).isEmpty();
            Index replica = app.touch(name);
            if (isNew) {
                replica.copyFrom(primary, Index.SCOPES);
            }
            // Two pending calls can each name the other's index, and a cycle would have no records at all.
            if (primary.primary().isEmpty()) {
                replica.follow(primary, virtual);
            }
        });
    }
}
