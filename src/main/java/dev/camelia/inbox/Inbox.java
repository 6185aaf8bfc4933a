package dev.camelia.inbox;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.GuardSettings;
import dev.camelia.model.DocumentFormat;
import dev.camelia.model.Failure;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.model.Problem;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    private static final String READING = "reading";
    private static final String INTAKE = "intake";
    private static final String ROUTE = "route";
    /** Holds that depend on the date alone are noticed this often. */
    private static final Duration REVIEW = Duration.ofMinutes(10);

    private static final Duration WHILE_SETTLING = Duration.ofSeconds(1);
    private static final Duration RETRY = Duration.ofSeconds(30);
    private static final int HINTS_A_ROUND = 1000;

    private final Workspace workspace;
    private final FileFormat format;
    private final MirrorWriter mirror;
    private final Map<String, Listing> listings = new LinkedHashMap<>();
    private final Map<String, Documents> documents = new LinkedHashMap<>();
    private final Map<String, Folder> folders = new LinkedHashMap<>();
    /** When each location was last asked for its listing. */
    private final Map<String, Instant> asked = new ConcurrentHashMap<>();

    private final Semaphore door = new Semaphore(1, true);
    private final Set<String> unlisted = ConcurrentHashMap.newKeySet();
    /** Locations that failed in this round, and those whose last listing did. */
    private final Set<String> failed = ConcurrentHashMap.newKeySet();
    /** Locations with nothing to do since their last change, which need no new plan. */
    private final Set<String> quiet = ConcurrentHashMap.newKeySet();

    private volatile boolean waiting;
    private volatile Instant reviewed = Instant.MIN;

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
        format.locations().forEach(location -> add(location, opener.apply(location), settle));
        unlisted.addAll(listings.keySet());
        if (!workspace.store().read(tables -> tables.facts().get(READING)).equals(Optional.of(format.fingerprint()))) {
            workspace.store().write(tables -> {
                tables.inputs().replayAll(Inputs.Outcome.CONSUMED);
                tables.inputs().replayAll(Inputs.Outcome.FAILED);
                tables.facts().set(READING, format.fingerprint());
                tables.facts().set(Facts.CATCHING_UP, true);
            });
        }
        workspace
                .store()
                .inspect(tables -> tables.holds().ofAny(Hold.Kind.INPUT, Hold.Kind.GAP).stream()
                        .filter(row -> !folders.containsKey(row.hold().scope()))
                        .forEach(row -> workspace
                                .store()
                                .write(writable -> writable.holds().remove(row.hold()))));
    }

    private void add(Location location, Folder folder, Duration settle) {
        folders.put(location.name(), folder);
        if (location.isSide()) {
            rereadIfChanged(location);
        }
        if (format instanceof DocumentFormat reader && !location.isSide()) {
            DocumentWriter writer = new DocumentWriter(workspace, location, reader, mirror);
            documents.put(location.name(), new Documents(workspace, location, folder, settle, writer));
        } else {
            listings.put(location.name(), new Listing(location, folder, settle));
            workspace.store().read(tables -> tables.inputs().in(location.name())).stream()
                    .max(Comparator.comparing(Inputs.Mark::taken))
                    .ifPresent(mark -> folder.recall(mark.version(), mark.modified()));
        }
    }

    private void rereadIfChanged(Location side) {
        String fact = READING + ":" + side.name();
        String fingerprint = format.fingerprint(side);
        workspace.store().write(tables -> {
            if (!tables.facts().get(fact).equals(Optional.of(fingerprint)) || !Planner.hasBeenRead(side, tables)) {
                tables.inputs().in(side.name()).stream()
                        .filter(mark -> mark.outcome() != Inputs.Outcome.PASSED)
                        .forEach(mark -> tables.inputs().put(mark.with(Inputs.Outcome.REPLAY)));
                tables.facts().set(fact, fingerprint);
                tables.facts().set(Facts.CATCHING_UP, true);
            }
        });
    }

    /** Lists one location, unless it is remote and it is too soon, and returns whether a round of intake is called for. */
    public boolean list(String location) {
        return isDue(location) && listNow(location);
    }

    private boolean isDue(String location) {
        Duration pause = documents.containsKey(location)
                ? documents.get(location).pause()
                : requireNonNull(folders.get(location)).pause();
        if (workspace.troubles().has(partOf(location)) || workspace.troubles().has(INTAKE)) {
            pause = Collections.min(List.of(pause, RETRY));
        } else if (isWaiting() && !quiet.contains(location)) {
            pause = Collections.min(List.of(pause, WHILE_SETTLING));
        }
        Instant last = asked.get(location);
        return last == null || Duration.between(last, workspace.now()).abs().compareTo(pause) >= 0;
    }

    private boolean listNow(String location) {
        asked.put(location, workspace.now());
        try {
            boolean changed = documents.containsKey(location)
                    ? documents.get(location).list()
                    : requireNonNull(listings.get(location)).refresh(workspace.clock());
            if (unlisted.remove(location) || changed || workspace.troubles().has(partOf(location))) {
                quiet.remove(location);
                return true;
            }
            return workspace.troubles().has(INTAKE) || reviewed.plus(REVIEW).isBefore(workspace.now());
        } catch (RuntimeException e) {
            unlisted.add(location);
            workspace.troubles().report(partOf(location), e, true);
            workspace.signal().raise();
            return false;
        }
    }

    public void listAll() {
        quiet.clear();
        documents.values().forEach(Documents::doubt);
        folders.keySet().forEach(this::listNow);
    }

    /** Looks again at the files that have yet to settle. */
    public void listSettling() {
        if (isWaiting()) {
            folders.keySet().forEach(this::list);
        }
    }

    /** Whether an event has told of a file that has not been looked at. */
    public boolean hasHints() {
        return !workspace.troubles().has(INTAKE)
                && workspace.store().read(tables -> tables.errands().anyHint());
    }

    /** The last few files of a location, as it was last listed, that have not had their turn. */
    public List<String> waiting(String location, Tables tables, int most) {
        List<Folder.File> files =
                Optional.ofNullable(listings.get(location)).map(Listing::files).orElse(List.of());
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
        return waiting || documents.values().stream().anyMatch(Documents::isWaiting);
    }

    public boolean isBusy() {
        return isWaiting() || door.availablePermits() == 0;
    }

    public void open() throws InterruptedException {
        door.acquire();
        failed.clear();
        if (reviewed.plus(REVIEW).isBefore(workspace.now())) {
            reviewed = workspace.now();
            documents.values().forEach(Documents::doubt);
            quiet.clear();
        }
    }

    /** The file whose turn it is: full exports before deltas, and otherwise the oldest. */
    public Optional<Reading> next() {
        mirror.recover();
        for (Holds.Row row : workspace.store().read(tables -> tables.holds().of(Hold.Kind.REMOVAL))) {
            if (row.decision() == Holds.Decision.APPROVED) {
                mirror.approve(row.hold());
            }
        }
        followHints();
        for (Optional<Turn> turn = nextTurn(); turn.isPresent(); turn = nextTurn()) {
            Turn next = turn.get();
            quiet.remove(next.location().name());
            if (next.location().role().full()) {
                quiet.clear();
            }
            try {
                return Optional.of(new Reading(workspace, format, mirror, next));
            } catch (IOException | Failure e) {
                workspace.tally().phase("");
                if (next.listing().folder().unchanged(next.file())) {
                    Problem unreadable = new Problem(
                            next.file().name() + " in " + next.location().address() + " cannot be read: " + e,
                            "Check its permissions.");
                    fail(next.location().name(), e instanceof Failure known ? known : new Failure(unreadable, e));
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
                .filter(listings::containsKey)
                .forEach(this::listNow);
        documents.forEach((name, location) -> {
            try {
                if (location.takeIn(hints) && !unlisted.contains(name)) {
                    workspace.troubles().clear(partOf(name));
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
        for (Listing listing : listings.values()) {
            String name = listing.location().name();
            if (unlisted.contains(name) || failed.contains(name) || !quiet.add(name)) {
                continue;
            }
            try {
                Plan plan = new Planner(workspace, listing).plan();
                plan.turn().ifPresent(turns::add);
                anyWaiting |= plan.waiting();
                fullIsComing |= plan.waiting() && listing.location().role().full();
                if (plan.turn().isPresent() || plan.waiting()) {
                    quiet.remove(name);
                } else {
                    workspace.troubles().clear(partOf(name));
                }
            } catch (Failure e) {
                fail(name, e);
            }
        }
        waiting = anyWaiting;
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
        quiet.remove(location);
        workspace.troubles().report(partOf(location), failure, true);
    }

    /** Ends a round. Building goes on unless deltas that must be replayed could not be. */
    public void shut(Optional<Exception> failure, boolean finished) {
        try {
            failure.ifPresentOrElse(
                    e -> workspace.troubles().report(INTAKE, e, true),
                    () -> workspace.troubles().clear(INTAKE));
            if (finished && failure.isEmpty() && workspace.store().read(this::hasCaughtUp)) {
                workspace.store().write(tables -> tables.facts().clear(Facts.CATCHING_UP));
            }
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
                && listings.keySet().stream()
                        .filter(name -> waiting || unlisted.contains(name) || failed.contains(name))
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
                new Statement(workspace, Scratch.fresh(workspace, "spool"), "a route", workspace.now(), true)) {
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

    static String partOf(String location) {
        return "location " + location;
    }

    @Override
    public void close() {
        folders.values().forEach(Folder::close);
    }
}
