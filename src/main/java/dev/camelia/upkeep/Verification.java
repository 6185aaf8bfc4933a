package dev.camelia.upkeep;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Task;
import dev.camelia.model.Build;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.model.RecordHash;
import dev.camelia.state.Flights;
import dev.camelia.state.Ledger;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Worksheet;
import dev.camelia.state.Workspace;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Sharing;
import dev.camelia.sync.Target;
import dev.camelia.upkeep.Differences.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Compares a pipeline's indices with a fresh build. Both are boiled down to hashes side by side. Whatever differs is
 * then built and read once more, so that a change on its way is not taken for a fault.
 */
final class Verification {
    private static final int PAGE = 1000;

    private final Engine engine;
    private final Workspace workspace;
    private final Sharing sharing;
    private final FreshBuild build;
    private final boolean sending;
    private final boolean repair;
    private final Instant begun;
    private final AtomicLong seen = new AtomicLong();
    private final AtomicLong built = new AtomicLong();
    private final Consumer<Verification> onProgress;

    /** For each index whose content can be compared, the fields that do not count. */
    private final Map<String, Set<String>> ignored = new HashMap<>();

    /** @param sending whether marked units are on their way to the index */
    Verification(Engine engine, boolean sending, boolean repair, Consumer<Verification> onProgress) {
        this.engine = engine;
        this.sending = sending;
        this.repair = repair;
        this.onProgress = onProgress;
        workspace = engine.workspace();
        sharing = engine.pipeline().sharing();
        build = new FreshBuild(engine.pipeline(), workspace.store(), workspace.clock());
        begun = workspace.now();
    }

    long seen() {
        return seen.get();
    }

    long built() {
        return built.get();
    }

    /** Whether a transformation may have changed any field of an index, so that only presence could be checked. */
    boolean checkedOnlyPresence() {
        return engine.indices().view().all().stream().anyMatch(this::isOpaque);
    }

    Map<String, Differences> run() {
        Collection<Target> targets = workspace
                .store()
                .read(tables -> engine.indices().current(tables.mirror()))
                .all();
        targets.stream()
                .filter(target -> !isOpaque(target))
                .forEach(target -> ignored.put(target.name(), ignoredIn(target)));
        Map<String, Differences> found = new LinkedHashMap<>();
        ExecutorService browsing = Executors.newSingleThreadExecutor();
        try (Worksheet worksheet = new Worksheet(workspace.store().worksheets())) {
            CompletableFuture<Void> browsed =
                    CompletableFuture.runAsync(() -> targets.forEach(target -> browse(target, worksheet)), browsing);
            build.forEachPage(worksheet, page -> note(page, worksheet));
            browsed.join();
            for (Target target : targets) {
                Differences differences = new Differences();
                found.put(target.name(), differences);
                inPages(
                        after -> worksheet.differingAfter(target.name(), after, PAGE),
                        lines -> recheck(target, lines, differences));
            }
            if (!sharing.isPartial()) {
                // The guard judges no deletion while an event lasts, so the event is this last part alone.
                engine.asOneEvent(() -> {
                    targets.forEach(target -> inPages(
                            after -> worksheet.unbuiltAfter(target.name(), after, PAGE),
                            lines -> recheckSurplus(target, lines, requireNonNull(found.get(target.name())))));
                    return found;
                });
            }
        } finally {
            browsing.shutdown();
        }
        return found;
    }

    private void browse(Target target, Worksheet worksheet) {
        awaitPublished(target);
        target.remote().browse("*", page -> {
            worksheet.addSeen(page.stream()
                    .map(record -> lineOf(new IndexRecord(target.name(), sharing.ours(record)), ""))
                    .toList());
            seen.addAndGet(page.size());
            advance();
        });
    }

    private void note(Map<String, Build> page, Worksheet worksheet) {
        List<Worksheet.Line> lines = new ArrayList<>();
        page.forEach((unit, result) -> FreshBuild.recordsOf(result).forEach(record -> lines.add(lineOf(record, unit))));
        worksheet.addBuilt(lines);
        built.addAndGet(lines.size());
        advance();
    }

    private Worksheet.Line lineOf(IndexRecord record, String unit) {
        Set<String> fields = ignored.get(record.index());
        long hash = fields == null ? 0 : RecordHash.of(record.fields(), fields).high();
        return new Worksheet.Line(record.index(), record.objectId(), unit, hash);
    }

    private void inPages(Function<String, List<Worksheet.Line>> after, Consumer<List<Worksheet.Line>> action) {
        for (List<Worksheet.Line> page = after.apply("");
                !page.isEmpty();
                page = after.apply(page.get(page.size() - 1).objectId())) {
            action.accept(page);
            advance();
        }
    }

    private void advance() {
        if (engine.isStopping()) {
            throw new Failure("the pipeline was stopped", "Verify again.");
        }
        onProgress.accept(this);
    }

    private void recheck(Target target, List<Worksheet.Line> lines, Differences differences) {
        Map<String, ObjectNode> live = read(target, lines);
        Map<String, Build> builds =
                build.of(lines.stream().map(Worksheet.Line::unit).distinct().toList());
        List<Flights.Sent> faulty = new ArrayList<>();
        workspace.store().inspect(tables -> {
            for (Worksheet.Line line : lines) {
                Slot slot = new Slot(target.id(), line.objectId());
                Optional<IndexRecord> wanted = FreshBuild.recordsOf(requireNonNull(builds.get(line.unit()))).stream()
                        .filter(record -> record.index().equals(target.name())
                                && record.objectId().equals(line.objectId()))
                        .findFirst()
                        .filter(record -> build.tooBig(record, Json.bytes(record.fields()).length)
                                .isEmpty());
                ObjectNode found = live.get(line.objectId());
                if (wanted.isEmpty()
                        || isExcused(slot, line.unit(), tables)
                        || (found == null && sharing.isPartial())) {
                    continue;
                }
                List<FieldChange> changes = found == null || isOpaque(target)
                        ? List.of()
                        : FieldChange.between(
                                sharing.ours(found), wanted.get().fields(), requireNonNull(ignored.get(target.name())));
                if (found == null || !changes.isEmpty()) {
                    differences.add(found == null ? Kind.MISSING : Kind.STALE, line.objectId(), changes);
                    faulty.add(new Flights.Sent(slot, line.unit(), Optional.empty()));
                }
            }
        });
        if (repair && !faulty.isEmpty()) {
            engine.amend(tables -> tables.queue()
                    .mark(
                            tables.ledger().distrust(faulty, workspace.now()),
                            Lane.CHANGES,
                            workspace.now(),
                            UnitQueue.NO_WAIVER));
        }
    }

    /** Unless we are told which, a transformation may have changed any field but those that are shared. */
    private boolean isOpaque(Target target) {
        return target.application().settings().transforms()
                && !sharing.isPartial()
                && engine.pipeline().indexing().transformed().isEmpty();
    }

    private Set<String> ignoredIn(Target target) {
        Set<String> fields = new HashSet<>(target.spec().stampFields());
        if (target.application().settings().transforms()) {
            engine.pipeline().indexing().transformed().ifPresent(fields::addAll);
        }
        return fields;
    }

    private void recheckSurplus(Target target, List<Worksheet.Line> lines, Differences differences) {
        List<Slot> slots = read(target, lines).keySet().stream()
                .map(id -> new Slot(target.id(), id))
                .toList();
        List<String> surplus = workspace.store().read(tables -> {
            Map<Slot, Ledger.Row> ledger = tables.ledger().at(slots);
            Set<Slot> others = tables.neighbours(sharing.rivals()).owners(slots).keySet();
            Function<Slot, String> unitOf = slot -> Optional.ofNullable(ledger.get(slot))
                    .map(Ledger.Row::unit)
                    .filter(unit -> !unit.isEmpty())
                    .orElse(slot.objectId());
            Map<String, Build> builds =
                    build.of(slots.stream().map(unitOf).distinct().toList());
            return slots.stream()
                    .filter(slot -> !others.contains(slot) && !isExcused(slot, unitOf.apply(slot), tables))
                    .filter(slot ->
                            !requireNonNull(builds.get(unitOf.apply(slot))).holds(target.name()))
                    .map(Slot::objectId)
                    .toList();
        });
        surplus.forEach(id -> differences.add(Kind.SURPLUS, id, List.of()));
        if (repair && !surplus.isEmpty()) {
            engine.amend(tables -> Surplus.remove(tables, target, surplus, sharing, begun));
        }
    }

    private Map<String, ObjectNode> read(Target target, List<Worksheet.Line> lines) {
        awaitPublished(target);
        return target.application()
                .read(
                        target.name(),
                        lines.stream().map(Worksheet.Line::objectId).toList());
    }

    private void awaitPublished(Target target) {
        workspace
                .store()
                .read(tables -> tables.targets().task(target.id()))
                .ifPresent(task -> target.remote().await(new Task(target.name(), task)));
    }

    /** Whether the difference is held already, or is a change that has just been sent or is about to be. */
    private boolean isExcused(Slot slot, String unit, Tables tables) {
        return tables.holds().ofUnits(List.of(unit)).stream()
                        .filter(row -> row.hold().target() == 0 || row.hold().target() == slot.target())
                        .anyMatch(row -> row.hold().subject().isEmpty()
                                || row.hold().subject().equals(slot.objectId()))
                || (sending
                        && (tables.queue()
                                        .find(unit)
                                        .filter(marked ->
                                                marked.due() <= workspace.now().toEpochMilli())
                                        .isPresent()
                                || tables.ledger()
                                        .written(slot)
                                        .filter(begun::isBefore)
                                        .isPresent()));
    }
}
