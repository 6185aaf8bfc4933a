package dev.camelia.inbox;

import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.state.Containers.Container;
import dev.camelia.state.Inputs;
import dev.camelia.state.Workspace;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The containers that a full export held, and that the file which has overwritten it lacks. */
record Leftovers(Workspace workspace, FileFormat format, MirrorWriter mirror) {

    /** Lets the format say what becomes of them. It can be repeated, so a crash before it loses nothing. */
    void settle() {
        List<Location> full = format.locations().stream()
                .filter(location -> location.role() == Location.Role.FULL_EXPORTS)
                .toList();
        Map<Location, List<Container>> fed = new LinkedHashMap<>();
        workspace
                .store()
                .inspect(tables -> full.forEach(
                        location -> fed.put(location, tables.containers().fedBy(location.name()))));
        fed.forEach((location, containers) -> containers.stream()
                .filter(container -> container.asOf().isPresent())
                // Two locations may use one file name.
                .filter(container -> fed.values().stream()
                                .filter(other -> other.contains(container))
                                .count()
                        == 1)
                .collect(Collectors.groupingBy(Container::input))
                .forEach((input, own) -> workspace
                        .store()
                        .read(tables -> tables.inputs().find(location.name(), input))
                        .filter(mark -> mark.outcome() == Inputs.Outcome.CONSUMED)
                        .ifPresent(
                                mark -> settle(location, input, mark.modified().minus(location.overlap()), own))));
    }

    private static List<String> exported(List<Container> containers, Predicate<Instant> when) {
        return containers.stream()
                .filter(container -> container.asOf().filter(when).isPresent())
                .map(Container::name)
                .toList();
    }

    private void settle(Location location, String input, Instant start, List<Container> containers) {
        List<String> lacked = exported(containers, start::isAfter);
        List<String> held = exported(containers, start::equals);
        if (lacked.isEmpty() || held.isEmpty()) {
            return;
        }
        try (Statement statement = new Statement(workspace, Scratch.fresh(workspace, "spool"), input, start)) {
            workspace.store().inspect(tables -> format.lacks(lacked, held, tables.mirror(), statement));
            if (!statement.touched.isEmpty()) {
                mirror.commit(mirror.stage(statement, location.name()));
            }
        } catch (IOException e) {
            throw MirrorWriter.noRoom(workspace, e);
        }
    }
}
