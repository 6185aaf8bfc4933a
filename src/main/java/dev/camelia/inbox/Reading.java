package dev.camelia.inbox;

import dev.camelia.model.BadInput;
import dev.camelia.model.Failure;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.model.Part;
import dev.camelia.model.Problem;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.state.Containers;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Inputs.Mark;
import dev.camelia.state.Inputs.Outcome;
import dev.camelia.state.Tables;
import dev.camelia.state.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/**
 * One file on its way into the mirror. A route calls {@link #read} for each of its {@link #parts} and then
 * {@link #commit}, or {@link #skipDuplicate} or {@link #fail}; and in any case {@link #close}.
 */
public final class Reading implements AutoCloseable {
    private final Workspace workspace;
    private final FileFormat format;
    private final MirrorWriter mirror;
    private final Turn turn;
    private final Folder.File file;

    private final Digest digest;
    private final Unpacked unpacked;
    private @Nullable Statement statement;
    private boolean committed;

    Reading(Workspace workspace, FileFormat format, MirrorWriter mirror, Turn turn) throws IOException {
        this.workspace = workspace;
        this.format = format;
        this.mirror = mirror;
        this.turn = turn;
        file = turn.file();
        workspace.tally().phase("reading " + file.name());
        Path content = turn.listing().folder().fetch(file, Scratch.fresh(workspace, "download"));
        unpacked = new Unpacked(turn.location(), file.name(), content);
        digest = new Digest(content);
    }

    private String digest() {
        try {
            return digest.await();
        } catch (IOException e) {
            throw unreadable(turn, e);
        }
    }

    static Failure unreadable(Turn turn, IOException reason) {
        return new Failure(
                new Problem(
                        turn.file().name() + " in " + turn.location().address() + " cannot be read: " + reason,
                        "Check its permissions."),
                reason);
    }

    /** Names this content under this name, for the idempotent consumer. A new name need not wait for the digest. */
    public String key() {
        boolean known = workspace
                .store()
                .read(tables -> tables.inputs().find(turn.location().name(), file.name()))
                .isPresent();
        return turn.location().name() + "/" + file.name() + "/" + (known ? digest() : "new");
    }

    static boolean wasConsumed(Tables tables, String key) {
        int first = key.indexOf('/');
        int last = key.lastIndexOf('/');
        return tables.inputs()
                .find(key.substring(0, first), key.substring(first + 1, last))
                .filter(mark -> mark.outcome() == Outcome.CONSUMED || mark.outcome() == Outcome.FORMER)
                .filter(mark -> mark.digest().equals(key.substring(last + 1)))
                .isPresent();
    }

    /** The bytes are those that were consumed, so only the new size and times are noted. */
    public void skipDuplicate() {
        workspace
                .store()
                .write(tables -> tables.inputs()
                        .find(turn.location().name(), file.name())
                        .ifPresent(mark -> tables.inputs().put(mark.seenAs(file.version(), Optional.empty()))));
    }

    public List<Part> parts() {
        List<Part> parts = unpacked.parts();
        format.survey(file.name(), parts);
        return parts;
    }

    public void read(Part part) {
        try {
            format.read(part, statement());
        } catch (IOException | UncheckedIOException e) {
            if (Failure.within(e).isPresent()) {
                throw Failure.within(e).get();
            }
            throw new BadInput(
                    part.label() + " is cut short or damaged: "
                            + Text.shorten(
                                    String.valueOf(NestedExceptionUtils.getMostSpecificCause(e)
                                            .getMessage()),
                                    200),
                    "Put a complete copy in its place.",
                    e);
        }
    }

    public void commit() {
        Statement said = statement();
        boolean needsSettling =
                !unpacked.isSealed() && (said.isOpenEnded() || file.size() == 0 || FileNames.isOpenEnded(file.name()));
        Consumer<Tables> changes = mirror.stage(said, turn.location().name());
        if (!isFinished(needsSettling)) {
            return;
        }
        boolean full = turn.location().role().full();
        committed = true;
        mirror.commit(changes.andThen(tables -> {
            turn.consequences().forEach(tables.inputs()::put);
            tables.inputs().put(mark(Outcome.CONSUMED));
            tables.holds().remove(hold(new Problem("", "")));
            if (full && !turn.location().isSide()) {
                ExportDates.replayOver(turn, format, tables, workspace.now());
            }
            if (turn.location().isSide()) {
                // An export's date closes gaps in the deltas before it, which a side file's must not.
                tables.containers().undate(turn.location().name());
            } else if (full || !turn.consequences().isEmpty()) {
                tables.facts().set(Facts.CATCHING_UP, true);
            }
        }));
        workspace.tally().add(Report.Figure.READ, said.untold());
        workspace.tally().input(file.name());
        Stream.concat(turn.notes().stream(), said.notes.stream()).forEach(workspace.tally()::note);
    }

    /** Holds the file if its content is at fault and its writer is done. Any other failure is thrown on. */
    public void fail(Exception thrown) {
        Optional<Failure> failure = Failure.within(thrown);
        if (committed || failure.filter(known -> !(known instanceof BadInput)).isPresent()) {
            throw failure.orElseGet(() -> new Failure(Failure.problemOf(thrown), thrown));
        }
        Problem problem = failure.map(Failure::problem)
                .orElseGet(() -> new Problem(
                        file.name() + " cannot be read: " + Failure.problemOf(thrown), "Correct the file."));
        if (isFinished(true)) {
            workspace.store().write(tables -> {
                tables.inputs().put(mark(Outcome.FAILED));
                tables.holds().put(hold(problem), workspace.now());
            });
            workspace.tally().input(file.name());
        }
    }

    private boolean isFinished(boolean needsSettling) {
        // The digest is of this version only if the file is unchanged after it has been taken.
        digest();
        Instant now = workspace.now();
        Listing listing = turn.listing();
        boolean finished = listing.folder().unchanged(file) && (!needsSettling || listing.settledAt(file, now));
        if (!finished) {
            listing.refresh(workspace.clock());
            listing.awaitSettling(file);
        }
        return finished;
    }

    private Mark mark(Outcome outcome) {
        return new Mark(
                turn.location().name(),
                file.name(),
                outcome,
                file.version(),
                digest(),
                file.modified(),
                workspace.now(),
                Optional.empty());
    }

    private Hold hold(Problem problem) {
        return Hold.of(Hold.Kind.INPUT, turn.location().name(), file.name(), problem);
    }

    private Statement statement() {
        if (statement == null) {
            try {

                statement = new Statement(
                        workspace, Scratch.fresh(workspace, "spool"), file.name(), turn.asOf(), this::isOutdatedIn);
            } catch (IOException e) {
                throw MirrorWriter.noRoom(workspace, e);
            }
        }
        return statement;
    }

    /** A snapshot is the newest by definition. */
    private boolean isOutdatedIn(Containers.Container container) {
        return turn.location().role() != Location.Role.SNAPSHOTS
                && container.asOf().filter(turn.asOf()::isBefore).isPresent()
                && workspace
                        .store()
                        .read(tables -> ExportDates.forTurn(format, tables, turn, workspace.now())
                                .startOf(container))
                        .filter(turn.asOf()::isBefore)
                        .isPresent();
    }

    @Override
    public void close() throws IOException {
        workspace.tally().phase("");
        try (digest;
                unpacked;
                Statement said = statement) {
            if (said != null && !committed) {
                said.untell();
            }
        } finally {
            Scratch.clear(workspace);
        }
        mirror.recover();
    }
}
