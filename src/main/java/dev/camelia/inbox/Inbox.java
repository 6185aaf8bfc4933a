package dev.camelia.inbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.GuardSettings;
import dev.camelia.model.DocumentFormat;
import dev.camelia.model.Failure;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.model.Report;
import dev.camelia.state.Errands;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Inputs;
import dev.camelia.state.Tables;
import dev.camelia.state.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A pipeline's files. Any thread may {@link #list} a location. One thread at a time holds the inbox between
 * {@link #open} and {@link #shut}, and takes the {@link #next} file until there is none.
 */
public final class Inbox implements AutoCloseable {
    private static final String ROUTE = "route";
    private static final int HINTS_A_ROUND = 1000;

    private final Workspace workspace;
    private final FileFormat format;
    private final MirrorWriter mirror;
    private final Lookout lookout;
    private final Semaphore door = new Semaphore(1, true);

    /** Locations that failed in this round. */
    private final Set<String> failed = ConcurrentHashMap.newKeySet();

    /** Whether a full export may have left containers behind since that was last looked into. */
    private volatile boolean leftovers = true;

    private volatile Set<String> leftWaiting = Set.of();

    /** @param settle how long a file that cannot show its own end must stay unchanged */
    public Inbox(
            Workspace workspace,
            FileFormat format,
            Function<Location, Folder> opener,
            Duration settle,
            GuardSettings guard) {
        this.workspace = workspace;
        this.format = format;
        mirror = new MirrorWriter(workspace, format, guard);
        lookout = new Lookout(workspace);
        format.locations().forEach(location -> add(location, opener.apply(location), settle));
        Rereading.ifSettingsChanged(workspace.store(), format);
        workspace
                .store()
                .inspect(tables -> tables.holds().ofAny(Hold.Kind.INPUT, Hold.Kind.GAP).stream()
                        .filter(row -> !lookout.has(row.hold().scope()))
                        .forEach(row -> workspace
                                .store()
                                .write(writable -> writable.holds().remove(row.hold()))));
    }

    private void add(Location location, Folder folder, Duration settle) {
        if (format instanceof DocumentFormat reader && !location.isSide()) {
            DocumentWriter writer = new DocumentWriter(workspace, location, reader, mirror);
            lookout.add(location, folder, new Documents(workspace, location, folder, settle, writer));
        } else {
            lookout.add(location, folder, settle);
        }
    }

    /** Lists one location, unless it is remote and it is too soon, and returns whether a round of intake is called for. */
    public boolean list(String location) {
        return lookout.listIfDue(location);
    }

    /** Whether {@link #list} may call for a round, for a location that is not of documents. It changes nothing. */
    public boolean mayHaveNews(String location) {
        return lookout.mayHaveNews(location);
    }

    public void listAll() {
        lookout.listAll();
    }

    /** Looks again at the files that have yet to settle. */
    public void listSettling() {
        lookout.listSettling();
    }

    public boolean isFailing() {
        return workspace.troubles().all().keySet().stream()
                .anyMatch(part -> part.equals(Lookout.INTAKE) || part.startsWith(Lookout.partOf("")));
    }

    /** Whether an event has told of a file that has not been looked at. */
    public boolean hasHints() {
        return lookout.canBeTold()
                && !workspace.troubles().has(Lookout.INTAKE)
                && workspace.store().read(tables -> tables.errands().anyHint());
    }

    /** The last few files of a location, as it was last listed, that have not had their turn. */
    public List<String> waiting(String location, Tables tables, int most) {
        List<Folder.File> files = Optional.ofNullable(lookout.listings.get(location))
                .map(Listing::files)
                .orElse(List.of());
        return Stream.iterate(files.size() - 1, i -> i >= 0, i -> i - 1)
                .map(files::get)
                .takeWhile(file -> tables.inputs()
                        .find(location, file.name())
                        .filter(mark -> mark.version().equals(file.version()))
                        .isEmpty())
                .limit(most)
                .map(Folder.File::name)
                .toList();
    }

    /** Whether a file is next that has yet to settle. */
    public boolean isWaiting() {
        return lookout.isWaiting();
    }

    /** The files, each with its location, that the last round left because they or one before them had yet to settle. */
    public Set<String> leftWaiting() {
        return leftWaiting;
    }

    public boolean isBusy() {
        return isWaiting() || door.availablePermits() == 0;
    }

    public void open() throws InterruptedException {
        door.acquire();
        failed.clear();
        lookout.reviewIfDue();
    }

    /** The file whose turn it is: full exports before deltas, and otherwise the oldest. */
    public Optional<Reading> next() {
        mirror.recover();
        for (Holds.Row row : workspace.store().read(tables -> tables.holds().of(Hold.Kind.REMOVAL))) {
            if (row.decision() == Holds.Decision.APPROVED) {
                mirror.approve(row.hold());
            }
        }
        if (leftovers) {
            new Leftovers(workspace, format, mirror).settle();
            leftovers = false;
        }
        followHints();
        for (Optional<Turn> turn = nextTurn(); turn.isPresent(); turn = nextTurn()) {
            Turn next = turn.get();
            lookout.quiet.remove(next.location().name());
            if (next.location().role().full()) {
                leftovers = true;
                lookout.quiet.clear();
            }
            try {
                return Optional.of(new Reading(workspace, format, mirror, next));
            } catch (IOException | Failure e) {
                workspace.tally().phase("");
                if (next.listing().folder().unchanged(next.file())) {
                    fail(
                            next.location().name(),
                            e instanceof Failure known ? known : Reading.unreadable(next, (IOException) e));
                } else if (!next.listing().refresh(workspace.clock())) {
                    failed.add(next.location().name());
                }
            }
        }
        return Optional.empty();
    }

    /** A hint is tried once. What it fails to bring in, the next listing finds. */
    private void followHints() {
        long serial = workspace.store().read(tables -> tables.errands().lastSerial());
        List<Errands.Hint> hints =
                workspace.store().read(tables -> tables.errands().hints(HINTS_A_ROUND));
        hints.stream()
                .map(Errands.Hint::location)
                .distinct()
                .filter(lookout.listings::containsKey)
                .forEach(lookout::list);
        lookout.documents.forEach((name, location) -> {
            try {
                if (location.takeIn(hints) && !lookout.unlisted.contains(name)) {
                    workspace.troubles().clear(Lookout.partOf(name));
                }
            } catch (Failure e) {
                fail(name, e);
            }
        });
        if (!hints.isEmpty()) {
            workspace.store().write(tables -> tables.errands().forget(hints, serial));
        }
    }

    private Optional<Turn> nextTurn() {
        List<Turn> turns = new ArrayList<>();
        boolean anyWaiting = false;
        boolean fullIsComing = false;
        for (Listing listing : lookout.listings.values()) {
            String name = listing.location().name();
            if (lookout.unlisted.contains(name) || failed.contains(name) || !lookout.quiet.add(name)) {
                continue;
            }
            try {
                Plan plan = new Planner(workspace, format, listing).plan();
                plan.turn().ifPresent(turns::add);
                anyWaiting |= plan.waiting();
                fullIsComing |= plan.waiting() && listing.location().role().full();
                if (plan.turn().isPresent() || plan.waiting()) {
                    lookout.quiet.remove(name);
                } else {
                    workspace.troubles().clear(Lookout.partOf(name));
                }
            } catch (Failure e) {
                fail(name, e);
            }
        }
        lookout.waiting = anyWaiting;
        if (fullIsComing && workspace.store().read(tables -> tables.entries().isEmpty())) {
            return Optional.empty();
        }
        return turns.stream()
                .min(Comparator.comparing((Turn turn) -> turn.location().isSide())
                        .thenComparing(turn -> !turn.location().role().full())
                        .thenComparing(turn -> turn.file().modified()));
    }

    private void fail(String location, Failure failure) {
        failed.add(location);
        lookout.quiet.remove(location);
        workspace.troubles().report(Lookout.partOf(location), failure, true);
    }

    /** Ends a round. Building goes on unless deltas that must be replayed could not be. */
    public void shut(Optional<Exception> failure, boolean finished) {
        try {
            failure.ifPresentOrElse(
                    e -> workspace.troubles().report(Lookout.INTAKE, e, true),
                    () -> workspace.troubles().clear(Lookout.INTAKE));
            if (finished && failure.isEmpty() && workspace.store().read(this::hasCaughtUp)) {
                workspace.store().write(tables -> tables.facts().clear(Facts.CATCHING_UP));
            }
            leftWaiting = lookout.pending(failed);
        } finally {
            door.release();
            workspace.signal().raise();
        }
    }

    private boolean hasCaughtUp(Tables tables) {
        return tables.facts().has(Facts.CATCHING_UP)
                && format.locations().stream()
                        .filter(Location::isSide)
                        .allMatch(side -> Planner.hasBeenRead(side, tables))
                && lookout.listings.keySet().stream()
                        .filter(name -> lookout.waiting || lookout.unlisted.contains(name) || failed.contains(name))
                        .flatMap(name -> tables.inputs().in(name).stream())
                        .noneMatch(mark -> mark.outcome() == Inputs.Outcome.REPLAY);
    }

    public boolean wasConsumed(String key) {
        return workspace.store().read(tables -> Reading.wasConsumed(tables, key));
    }

    /** Takes records from a user's route as one delta. They are stored when this returns. */
    public void receive(List<ObjectNode> records) throws InterruptedException {
        door.acquire();
        try (Statement statement =
                new Statement(workspace, Scratch.fresh(workspace, "spool"), "a route", workspace.now())) {
            records.forEach(record -> format.receive(record, statement));
            mirror.commit(mirror.stage(statement, ROUTE));
            workspace.tally().add(Report.Figure.READ, statement.untold());
            statement.notes.forEach(workspace.tally()::note);
        } catch (IOException e) {
            throw MirrorWriter.noRoom(workspace, e);
        } finally {
            door.release();
            workspace.signal().raise();
        }
    }

    @Override
    public void close() {
        lookout.close();
    }
}
