package dev.camelia.inbox;

import dev.camelia.model.Failure;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.state.Containers;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Inputs.Mark;
import dev.camelia.state.Inputs.Outcome;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Tables;
import dev.camelia.state.Workspace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out one location's plan, and keeps its consumed marks and holds true to what lies there. */
final class Planner {
    private final Workspace workspace;
    private final FileFormat format;
    private final Listing listing;
    private final String location;

    Planner(Workspace workspace, FileFormat format, Listing listing) {
        this.format = format;
        this.workspace = workspace;
        this.listing = listing;
        location = listing.location().name();
    }

    Plan plan() {
        Instant now = workspace.now();
        PipelineStore store = workspace.store();
        List<Mark> marks = store.read(tables -> tables.inputs().in(location));
        if (!listing.exists() && (listing.location().role() != Location.Role.OUTBOX || !marks.isEmpty())) {
            throw Folder.missing(listing.location().address());
        }
        Shelf shelf = new Shelf(listing, marks, now);
        List<Holds.Row> inputHolds = store.read(tables -> tables.holds().in(Hold.Kind.INPUT, location));
        List<Holds.Row> gapHolds = store.read(tables -> tables.holds().in(Hold.Kind.GAP, location));
        Set<String> skippedInputs = skipped(inputHolds);
        shelf.files.stream()
                .filter(file -> skippedInputs.contains(file.name()) && shelf.hasFailed(file))
                .forEach(shelf::pass);
        Set<String> skippedGaps = skipped(gapHolds);
        String silenceFact = "silence-skipped:" + location;
        if (skippedGaps.contains(DeltaOrder.SILENCE)) {
            store.write(tables -> tables.facts().set(silenceFact, now.toEpochMilli()));
        }
        Plan plan = listing.location().role().full()
                ? FullOrder.plan(shelf)
                : store.read(tables -> new DeltaOrder(
                                shelf,
                                new ArchiveAge(workspace, listing.folder()),
                                exported(tables),
                                skippedGaps,
                                Instant.ofEpochMilli(tables.facts().number(silenceFact))))
                        .plan();

        List<Hold> mended = inputHolds.stream()
                .map(Holds.Row::hold)
                .filter(hold -> shelf.mark(hold.subject())
                        .filter(mark -> mark.gone().isEmpty()
                                && (mark.outcome() == Outcome.FAILED || mark.outcome() == Outcome.REPLAY))
                        .isEmpty())
                .toList();
        // A skipped gap is remembered by its hold until the file after it has been taken.
        List<Hold> gaps = new ArrayList<>(plan.gaps());
        if (plan.turn().isPresent() || plan.waiting()) {
            gapHolds.stream()
                    .map(Holds.Row::hold)
                    .filter(hold -> skippedGaps.contains(hold.subject())
                            && !hold.subject().equals(DeltaOrder.SILENCE))
                    .forEach(gaps::add);
        }
        boolean sameGaps =
                Set.copyOf(gaps).equals(gapHolds.stream().map(Holds.Row::hold).collect(Collectors.toSet()));
        List<Mark> expired = shelf.expired();
        if (!sameGaps
                || !mended.isEmpty()
                || !expired.isEmpty()
                || !plan.marks().isEmpty()) {
            store.write(tables -> {
                plan.marks().forEach(tables.inputs()::put);
                expired.forEach(tables.inputs()::forget);
                mended.forEach(tables.holds()::remove);
                tables.holds().set(Hold.Kind.GAP, location, gaps, now);
            });
        }
        plan.notes().forEach(workspace.tally()::note);
        if (listing.location().isSide()
                && plan.turn().isEmpty()
                && !plan.waiting()
                && !store.read(tables -> hasBeenRead(listing.location(), tables))) {
            throw new Failure(
                    "nothing is sent until there is a sound side file in "
                            + listing.location().address()
                            + inputHolds.stream()
                                    .findFirst()
                                    .map(row -> ": " + row.hold().problem().cause())
                                    .orElse(""),
                    "Put one there, or take the join out of the configuration.");
        }
        return plan;
    }

    static boolean hasBeenRead(Location location, Tables tables) {
        return !tables.containers().fedBy(location.name()).isEmpty();
    }

    private static Set<String> skipped(List<Holds.Row> holds) {
        return holds.stream()
                .filter(row -> row.decision() == Holds.Decision.SKIPPED)
                .map(row -> row.hold().subject())
                .collect(Collectors.toSet());
    }

    /** When the last full export began, for each container that this location feeds, or may feed. */
    private Map<String, Instant> exported(Tables tables) {
        List<Containers.Container> fed = tables.containers().fedBy(location);
        ExportDates dates = ExportDates.forDeltas(format, tables, listing, workspace.now());
        Map<String, Instant> starts = new HashMap<>();
        (fed.isEmpty() ? tables.containers().all() : fed)
                .forEach(container -> dates.startOf(container).ifPresent(start -> starts.put(container.name(), start)));
        return starts;
    }
}
