package dev.camelia.inbox;

import dev.camelia.model.Address;
import dev.camelia.model.BadInput;
import dev.camelia.model.Edit;
import dev.camelia.model.Edits;
import dev.camelia.model.Problem;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.state.BodyFolder;
import dev.camelia.state.Containers;
import dev.camelia.state.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** All that one input says, collected while it is read. */
final class Statement implements Edits, Closeable {
    private static final int ROWS_NAMED = 100;
    private static final int READ_STEP = 1000;

    /** What the input says about one container. */
    static final class Touched {
        final Containers.Container container;
        final int number;
        /** Whether a full export of a later moment has replaced it, so that this input has no say. */
        final boolean outdated;

        final List<Problem> unreadable = new ArrayList<>();
        long unreadableRows;
        boolean replaced;
        /** The position at which the input dropped it; edits before that do not count. */
        long droppedAt = -1;

        long had;
        long lacking;
        final List<String> lackingExamples = new ArrayList<>();

        Touched(Containers.Container container, int number, boolean outdated) {
            this.container = container;
            this.number = number;
            this.outdated = outdated;
        }

        boolean isWhole() {
            return replaced || droppedAt >= 0;
        }
    }

    final Spool spool;
    final String input;
    final Instant asOf;
    final List<Touched> touched = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    private final Workspace workspace;
    private final Predicate<Containers.Container> isOutdatedIn;
    private final Map<String, Containers.Container> known;
    private final Map<String, Touched> byName = new HashMap<>();
    private long edits;
    private boolean openEnded;

    /** An input that counts even against containers that were exported later. */
    Statement(Workspace workspace, Path scratch, String input, Instant asOf) throws IOException {
        this(workspace, scratch, input, asOf, container -> false);
    }

    /** @param isOutdatedIn whether a container was exported later, so that this input has no say in it */
    Statement(
            Workspace workspace, Path scratch, String input, Instant asOf, Predicate<Containers.Container> isOutdatedIn)
            throws IOException {
        this.workspace = workspace;
        this.input = input;
        this.asOf = asOf;
        this.isOutdatedIn = isOutdatedIn;
        known = workspace.store().read(tables -> tables.containers().all()).stream()
                .collect(Collectors.toMap(Containers.Container::name, container -> container));
        spool = new Spool(
                scratch,
                workspace.store().bodyFolder().filter(BodyFolder::isDurable).isPresent()
                        && workspace.store().read(tables -> tables.entries().isEmpty()));
    }

    @Override
    public void add(Edit edit) {
        Touched container = touch(edit.container());
        if (container.outdated) {
            return;
        }
        requireStorable(edit.address().key());
        requireStorable(edit.address().part());
        if (edit instanceof Edit.Put put) {
            put.links().forEach(link -> requireStorable(link.target()));
        }
        try {
            spool.add(edit, container.number);
        } catch (IOException e) {
            throw MirrorWriter.noRoom(workspace, e);
        }
        if (++edits % READ_STEP == 0) {
            workspace.tally().add(Report.Figure.READ, READ_STEP);
        }
    }

    private void requireStorable(String id) {
        if (!Address.storable(id)) {
            throw new BadInput(
                    input + " has an id that is longer than " + Text.number(Address.MAX_BYTES)
                            + " bytes or is not text: " + Text.quote(id),
                    "Correct the id.");
        }
    }

    @Override
    public void replace(String container) {
        Touched whole = touch(container);
        whole.replaced = !whole.outdated;
    }

    @Override
    public void drop(String container) {
        Touched gone = touch(container);
        gone.droppedAt = gone.outdated ? -1 : spool.position();
    }

    @Override
    public void unreadable(String container, Problem problem) {
        Touched spoilt = touch(container);
        if (!spoilt.outdated && ++spoilt.unreadableRows <= ROWS_NAMED) {
            spoilt.unreadable.add(problem);
        }
    }

    @Override
    public void note(String text) {
        if (notes.size() < ROWS_NAMED) {
            notes.add(text);
        }
    }

    @Override
    public void openEnded() {
        openEnded = true;
    }

    boolean isOpenEnded() {
        return openEnded;
    }

    /** The edits that the tally has not been told of yet. */
    long untold() {
        return edits % READ_STEP;
    }

    /** Takes back what the tally was told, since the input takes no effect. */
    void untell() {
        workspace.tally().add(Report.Figure.READ, untold() - edits);
    }

    Touched touch(String name) {
        Touched found = byName.get(name);
        if (found == null) {
            requireStorable(name);
            Containers.Container container = known.computeIfAbsent(
                    name,
                    absent -> workspace
                            .store()
                            .writeAndGet(tables -> tables.containers().create(absent)));
            found = new Touched(container, touched.size(), isOutdatedIn.test(container));
            if (found.outdated) {
                note(input + " is older than " + container.input() + ", so what it says of " + name
                        + " was passed over");
            }
            byName.put(name, found);
            touched.add(found);
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
