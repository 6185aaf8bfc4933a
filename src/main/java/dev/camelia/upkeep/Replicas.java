package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Application;
import dev.camelia.algolia.RemoteIndex;
import dev.camelia.algolia.Task;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.PipelineStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The sort replicas of one index. Which of them are ours is recorded, never guessed from a name. One that was there
 * before we wanted it is adopted as it is, and is deleted only on request.
 */
public final class Replicas {
    static final String TOPIC = "replicas";

    private static final int MOST_VIRTUAL = 20;
    private static final List<String> DEFAULT_RANKING =
            List.of("typo", "geo", "words", "filters", "proximity", "attribute", "exact", "custom");
    private static final String ADOPTED = "adopted";
    private static final String ORDER = "order";
    private static final String VIRTUAL = "virtual";

    private final Setup setup;
    private final Application application;
    private final RemoteIndex primary;
    private final Memo owned;
    private final Memo standardOnly;
    private final Changes changes;

    public Replicas(Setup setup, Application application, PipelineStore store, Changes changes) {
        this.setup = setup;
        this.application = application;
        this.changes = changes;
        primary = application.index(setup.index().name());
        owned = ownedOf(store, application.settings().identity(), primary.name());
        standardOnly = new Memo(store, owned.application(), primary.name(), "standard-replicas");
    }

    /** Its keys are the names of an index's replicas that are ours. */
    public static Memo ownedOf(PipelineStore store, String application, String index) {
        return new Memo(store, application, index, TOPIC);
    }

    public List<String> ours(boolean onlyUnused) {
        return owned.read().properties().stream()
                .map(Map.Entry::getKey)
                .filter(name -> !onlyUnused
                        || setup.sorts().stream()
                                .noneMatch(sort -> sort.replica().equals(name)))
                .toList();
    }

    /** Has every sort served by a standard replica from now on, for a plan that has no virtual ones; or undoes that. */
    public void disableVirtual(boolean disabled) {
        standardOnly.write(Json.object().put("on", disabled));
    }

    /** Returns the tasks that are still running. */
    public List<Task> sync() {
        ObjectNode ours = owned.read();
        if (setup.sorts().isEmpty() && ours.isEmpty()) {
            return List.of();
        }
        ObjectNode live = primary.settings().orElseGet(Json::object);
        Map<String, Boolean> attached = attachedIn(live);
        Map<String, Boolean> planned = new LinkedHashMap<>(attached);
        List<String> unwanted = new ArrayList<>(ours(true).stream()
                .filter(name -> !ours.path(name).path(ADOPTED).asBoolean())
                .toList());
        unwanted.forEach(planned::remove);
        boolean virtualAllowed = !standardOnly.read().path("on").asBoolean();
        Map<String, ObjectNode> orders = new LinkedHashMap<>();
        for (IndexSpec.Sort sort : setup.sorts()) {
            String name = sort.replica();
            boolean virtual = sort.virtual() && virtualAllowed;
            boolean adopting = !ours.has(name) && attached.containsKey(name);
            ObjectNode entry = ours.withObjectProperty(name);
            boolean kindChanged = entry.has(VIRTUAL) && entry.path(VIRTUAL).asBoolean() != virtual;
            boolean isVirtual = kindChanged ? virtual : attached.getOrDefault(name, virtual);
            ObjectNode order = orderOf(sort, isVirtual, live);
            if (attached.getOrDefault(name, isVirtual) != isVirtual) {
                unwanted.add(name);
            }
            if (adopting) {
                entry.put(ADOPTED, true).set(ORDER, order);
            } else if (!order.equals(entry.get(ORDER)) || !attached.containsKey(name)) {
                entry.remove(ORDER);
                orders.put(name, order);
            }
            entry.put(VIRTUAL, virtual);
            planned.put(name, isVirtual);
        }
        checkLimit(planned);
        // A replica cannot change its kind while it is attached.
        delete(unwanted);
        unwanted.forEach(attached::remove);
        ours.remove(unwanted.stream().filter(name -> !planned.containsKey(name)).toList());
        owned.write(ours);
        if (!planned.equals(attached)) {
            attach(
                    planned,
                    "attach "
                            + planned.keySet().stream()
                                    .filter(name -> !attached.containsKey(name))
                                    .collect(Collectors.joining(", ")));
        }
        List<Task> tasks = new ArrayList<>();
        orders.forEach((name, order) -> {
            changes.make(
                            "rank " + name + " by "
                                    + order.elements().next().path(0).asText(),
                            () -> application.index(name).setSettings(order, false))
                    .ifPresent(tasks::add);
            ours.withObjectProperty(name).set(ORDER, order);
            owned.write(ours);
        });
        liftHold();
        return tasks;
    }

    private void liftHold() {
        String subject = Groundwork.subjectOf(primary.name(), TOPIC);
        owned.store().read(tables -> tables.holds().of(Hold.Kind.SETTINGS)).stream()
                .map(Holds.Row::hold)
                .filter(hold -> hold.subject().equals(subject))
                .forEach(hold -> owned.store().write(tables -> tables.holds().remove(hold)));
    }

    private void checkLimit(Map<String, Boolean> planned) {
        long virtual = planned.values().stream().filter(kind -> kind).count();
        if (virtual > MOST_VIRTUAL) {
            List<IndexSpec.Sort> sorts = setup.sorts().stream()
                    .filter(sort -> planned.getOrDefault(sort.replica(), false))
                    .toList();
            long forGroups = sorts.stream()
                    .filter(sort -> sort.attribute().contains(".group_"))
                    .count();
            throw new Failure(
                    primary.name() + " would have " + virtual + " virtual replicas, and Algolia allows " + MOST_VIRTUAL
                            + ": "
                            + sorts.size() + " for our sorts"
                            + (forGroups > 0 ? ", " + forGroups + " of them for customer groups' prices," : "")
                            + " and " + (virtual - sorts.size()) + " of others",
                    "Make some sorts standard, or run camelia replicas disable-virtual.");
        }
    }

    private ObjectNode orderOf(IndexSpec.Sort sort, boolean virtual, ObjectNode live) {
        ObjectNode settings = live.deepCopy().setAll(setup.settings());
        ObjectNode order = Json.object();
        ArrayNode first = order.putArray(virtual ? "customRanking" : "ranking")
                .add((sort.descending() ? "desc(" : "asc(") + sort.attribute() + ")");
        if (virtual) {
            settings.path("customRanking")
                    .valueStream()
                    .filter(rule -> !rule.asText().endsWith("(" + sort.attribute() + ")"))
                    .forEach(first::add);
        } else {
            (settings.path("ranking").isEmpty()
                            ? DEFAULT_RANKING.stream()
                            : settings.path("ranking").valueStream().map(JsonNode::asText))
                    .filter(rule -> !rule.endsWith("(" + sort.attribute() + ")"))
                    .forEach(first::add);
            settings.path("customRanking").forEach(order.putArray("customRanking")::add);
        }
        return order;
    }

    /** Detaches and deletes replicas of ours. */
    public void delete(List<String> names) {
        if (names.isEmpty()) {
            return;
        }
        Map<String, Boolean> attached = attachedIn(primary.settings().orElseGet(Json::object));
        if (attached.keySet().removeAll(names)) {
            attach(attached, "detach " + String.join(", ", names));
        }
        for (String name : names) {
            changes.make("delete the replica " + name, application.index(name)::delete)
                    .ifPresent(primary::await);
            owned.write(owned.read().without(name));
        }
    }

    private void attach(Map<String, Boolean> replicas, String description) {
        ObjectNode settings = Json.object();
        ArrayNode list = settings.putArray("replicas");
        replicas.forEach((name, virtual) -> list.add(virtual ? "virtual(" + name + ")" : name));
        changes.make(description, () -> primary.setSettings(settings, false)).ifPresent(primary::await);
    }

    /** Each replica's name, and whether it is virtual. */
    private static Map<String, Boolean> attachedIn(ObjectNode settings) {
        Map<String, Boolean> replicas = new LinkedHashMap<>();
        for (JsonNode entry : settings.path("replicas")) {
            String name = entry.asText().replaceFirst("^virtual\\((.*)\\)$", "$1");
            replicas.put(name, !name.equals(entry.asText()));
        }
        return replicas;
    }
}
