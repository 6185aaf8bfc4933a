package dev.camelia.inbox;

import static java.util.Objects.requireNonNull;

import dev.camelia.inbox.Downloads.Download;
import dev.camelia.model.Address;
import dev.camelia.model.BadInput;
import dev.camelia.model.Document;
import dev.camelia.model.DocumentFormat;
import dev.camelia.model.Edit;
import dev.camelia.model.Location;
import dev.camelia.model.Problem;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.state.*;
import dev.camelia.state.Errands.Hint;
import dev.camelia.state.Errands.Order;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Inputs.Mark;
import dev.camelia.state.Inputs.Outcome;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Workspace;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes many documents take effect in one generation of the mirror, together with their marks and holds. */
record DocumentWriter(Workspace workspace, Location location, DocumentFormat format, MirrorWriter mirror) {
    /** @param settled asked of a file that cannot be used, since its writer may not be done */
    void write(List<Download> batch, Map<String, Hint> events, long era, Predicate<Folder.File> settled) {
        List<Edit> edits = new ArrayList<>();
        List<Mark> marks = new ArrayList<>();
        Map<String, Problem> held = new HashMap<>();
        for (Download download : batch) {
            Folder.File file = download.file();
            Outcome outcome = Outcome.CONSUMED;
            try {
                byte[] content = download.content()
                        .orElseThrow(() -> new BadInput(
                                file.name() + " is larger than " + Text.number(Document.MAX_BYTES) + " bytes",
                                "Split it, or move it elsewhere."));
                if (content.length == 0) {
                    outcome = Outcome.PASSED;
                } else {
                    Optional<Instant> announced = Optional.ofNullable(events.get(file.name()))
                            .filter(hint -> hint.version().equals(file.version()))
                            .map(Hint::at);
                    edits.add(put(
                            file.name(),
                            format.read(new Document(file.name(), content, file.modified(), announced, era))));
                }
            } catch (BadInput e) {
                outcome = Outcome.FAILED;
                held.put(file.name(), e.problem());
            }
            if (outcome == Outcome.CONSUMED || settled.test(file)) {
                marks.add(new Mark(
                        location.name(),
                        file.name(),
                        outcome,
                        file.version(),
                        "",
                        file.modified(),
                        workspace.now(),
                        Optional.empty()));
            }
        }
        if (marks.isEmpty()) {
            return;
        }
        commit(edits, tables -> {
            marks.forEach(tables.inputs()::put);
            release(
                    tables,
                    marks.stream()
                            .filter(mark -> mark.outcome() != Outcome.FAILED)
                            .toList());
            marks.stream()
                    .filter(mark -> mark.outcome() == Outcome.FAILED)
                    .forEach(mark -> tables.holds()
                            .put(
                                    Hold.of(
                                            Hold.Kind.INPUT,
                                            location.name(),
                                            mark.name(),
                                            requireNonNull(held.get(mark.name()))),
                                    workspace.now()));
        });
        for (Mark mark : marks) {
            workspace.tally().input(mark.name());
            if (mark.outcome() == Outcome.PASSED) {
                workspace.tally().note(mark.name() + " is empty, so it changes nothing until it has content");
            }
        }
    }

    /** Files that were passed over, were gone for a while, and are as they were. */
    void welcomeBack(List<Mark> marks) {
        if (!marks.isEmpty()) {
            workspace
                    .store()
                    .write(tables ->
                            marks.forEach(mark -> tables.inputs().put(mark.seenAs(mark.version(), Optional.empty()))));
        }
    }

    /**
     * All in one generation, so that the guard judges them as one event. A file that was passed over keeps its mark for
     * a while, or a listing that missed it once would undo the order that overruled it.
     */
    void remove(List<Mark> absent) {
        Instant now = workspace.now();
        List<Mark> expired =
                absent.stream().filter(mark -> Shelf.hasExpired(mark, now)).toList();
        if (!expired.isEmpty()) {
            workspace.store().write(tables -> expired.forEach(tables.inputs()::forget));
        }
        List<Mark> gone = absent.stream().filter(mark -> mark.gone().isEmpty()).toList();
        if (!gone.isEmpty()) {
            commit(
                    gone.stream()
                            .<Edit>map(mark -> new Edit.Remove(Document.addressOf(mark.name()), location.name()))
                            .toList(),
                    tables -> {
                        for (Mark mark : gone) {
                            if (mark.outcome() == Outcome.PASSED) {
                                tables.inputs().put(mark.seenAs(mark.version(), Optional.of(now)));
                            } else {
                                tables.inputs().forget(mark);
                            }
                        }
                        release(tables, gone);
                    });
            workspace
                    .tally()
                    .note(Text.some(gone.stream().map(Mark::name).toList(), gone.size()) + " went from "
                            + location.address());
        }
    }

    void obey(Order order) {
        if (order.deadline().isBefore(workspace.now())) {
            workspace.store().write(tables -> tables.errands().withdraw(order.id()));
            return;
        }
        List<String> names = new ArrayList<>();
        try (Statement statement = statement("an order")) {
            statement.touch(location.name());
            workspace
                    .store()
                    .inspect(tables -> format.obey(order.body(), tables.mirror(), workspace.now(), (name, content) -> {
                        names.add(name);
                        statement.add(put(name, content));
                    }));
            statement.untell();
            Consumer<Tables> changes = mirror.stage(statement, location.name(), UnitQueue.MAY_DELETE);
            mirror.commit(tables -> {
                // If its sender has given up meanwhile, what was staged is taken back.
                if (tables.errands().withdraw(order.id())) {
                    changes.accept(tables);
                    workspace
                            .tally()
                            .note("the producer's order "
                                    + Text.shorten(order.body().toString(), 200) + " applied to "
                                    + Text.count(names.size(), "file"));
                    // A file that is passed over is not read again when the format changes.
                    names.forEach(name -> tables.inputs()
                            .find(location.name(), name)
                            .filter(mark -> mark.outcome() == Outcome.CONSUMED)
                            .ifPresent(mark -> tables.inputs().put(mark.with(Outcome.PASSED))));
                }
            });
        } catch (IOException e) {
            throw MirrorWriter.noRoom(workspace, e);
        }
    }

    private void release(Tables tables, List<Mark> marks) {
        Set<String> names = marks.stream().map(Mark::name).collect(Collectors.toSet());
        tables.holds().in(Hold.Kind.INPUT, location.name()).stream()
                .map(Holds.Row::hold)
                .filter(hold -> names.contains(hold.subject()))
                .forEach(tables.holds()::remove);
    }

    private void commit(List<Edit> edits, Consumer<Tables> alongside) {
        try (Statement statement = statement(location.address())) {
            edits.forEach(statement::add);
            mirror.commit(mirror.stage(statement, location.name()).andThen(alongside));
            workspace.tally().add(Report.Figure.READ, statement.untold());
        } catch (IOException e) {
            throw MirrorWriter.noRoom(workspace, e);
        }
    }

    private Statement statement(String input) throws IOException {
        return new Statement(workspace, Scratch.fresh(workspace, "spool"), input, workspace.now());
    }

    private Edit put(String name, DocumentFormat.Content content) {
        if (!Address.storable(name)) {
            throw new BadInput(
                    Text.quote(name) + " has too long a name", "Keep it within " + Address.MAX_BYTES + " bytes.");
        }
        return new Edit.Put(Document.addressOf(name), location.name(), content.body(), content.links(), 0);
    }
}
