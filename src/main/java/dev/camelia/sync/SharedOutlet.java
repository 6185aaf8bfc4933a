package dev.camelia.sync;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Answer;
import dev.camelia.algolia.Application;
import dev.camelia.algolia.Outlet;
import dev.camelia.algolia.Refusal;
import dev.camelia.algolia.Task;
import dev.camelia.algolia.Write;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Turns whole-record writes into ones that leave another writer's attributes alone. */
final class SharedOutlet implements Outlet {
    private final Outlet outlet;
    private final Sharing sharing;
    private final Map<String, Long> lastTasks = new ConcurrentHashMap<>();

    SharedOutlet(Outlet outlet, Sharing sharing) {
        this.outlet = outlet;
        this.sharing = sharing;
    }

    @Override
    public Application application() {
        return outlet.application();
    }

    @Override
    public boolean isDryRun() {
        return outlet.isDryRun();
    }

    @Override
    public Answer write(List<Write> writes, Lane lane) throws InterruptedException {
        List<Write> shared;
        try {
            shared = sharing.isPartial() ? writes.stream().map(this::ownedPart).toList() : keeping(writes);
        } catch (Refusal refusal) {
            return new Answer.Failed(refusal.problem(), false, false, refusal.lasting());
        }
        Answer answer = outlet.write(shared, lane);
        if (answer instanceof Answer.Accepted accepted) {
            accepted.tasks().forEach((index, task) -> lastTasks.merge(index, task, Math::max));
        }
        return answer;
    }

    /** The record is not ours to delete, so a deletion clears our attributes. */
    private Write ownedPart(Write write) {
        return write.as(Write.Action.UPDATE_EXISTING, Json.bytes(sharing.ours((ObjectNode) Json.parse(write.body()))));
    }

    private List<Write> keeping(List<Write> writes) {
        List<Write> shared = new ArrayList<>();
        writes.stream().collect(Collectors.groupingBy(Write::index)).forEach((index, own) -> {
            // A read shows only what is published, and must show the attributes of our own last write.
            application().index(index).await(new Task(index, lastTasks.getOrDefault(index, Application.NO_TASK)));
            Map<String, ObjectNode> live =
                    application().read(index, own.stream().map(Write::objectId).toList());
            for (Write write : own) {
                shared.add(
                        write.action() == Write.Action.DELETE
                                ? write
                                : keeping(write, live.getOrDefault(write.objectId(), Json.object())));
            }
        });
        return shared;
    }

    /** No partial update can remove an attribute. Only then is the record replaced, with what was just read. */
    private Write keeping(Write write, ObjectNode live) {
        ObjectNode record = (ObjectNode) Json.parse(write.body());
        if (sharing.ours(live).properties().stream().allMatch(field -> record.has(field.getKey()))
                && !Sharing.looksLikeAnOperation(record)) {
            return write.as(Write.Action.UPDATE, write.body());
        }
        sharing.keep().stream().filter(live::has).forEach(attribute -> record.set(attribute, live.get(attribute)));
        return write.as(Write.Action.REPLACE, Json.bytes(record));
    }
}
