package dev.camelia.sync;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.state.Tables;
import dev.camelia.state.Targets;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a pipeline stands, from its state alone.
 *
 * @param runner the host and process that holds its lease
 * @param paused by the command, or because a route is stopped
 * @param behindSince when the oldest change that is not searchable yet was marked
 * @param orphans indices that it once filled and no longer does
 * @param held how many records, rows and files are held and not acknowledged
 * @param holds the first few of each kind
 * @param serial tells what is held now from what is held later
 */
public record Status(
        String pipeline,
        Optional<String> runner,
        boolean paused,
        List<String> stoppedRoutes,
        boolean reindexing,
        long backlog,
        Optional<Instant> behindSince,
        List<Targets.Row> indices,
        List<Targets.Row> orphans,
        long held,
        List<Holds.Total> totals,
        List<Holds.Row> holds,
        Optional<Runs.Run> lastRun,
        long serial) {

    public static Status of(PipelineStore store, Clock clock, int holdsOfAKind) {
        return store.read(tables -> of(store.name(), tables, clock, holdsOfAKind));
    }

    private static Status of(String name, Tables tables, Clock clock, int holdsOfAKind) {
        Instant now = clock.instant();
        Optional<String> runner = Lease.holder(tables, clock);
        List<String> stopped = runner.flatMap(running -> tables.facts().get(Facts.STOPPED_ROUTES))
                .orElse("")
                .lines()
                .toList();
        boolean reindexing = tables.facts().has(Facts.REINDEX);
        List<Targets.Row> indices = targets(tables, true);
        // What a reindex has yet to load is no change, and the live index does not wait for it.
        Optional<Instant> queued = reindexing
                ? tables.queue().head(Lane.CHANGES).filter(due -> !due.isAfter(now))
                : tables.queue().oldest(now);
        return new Status(
                name,
                runner,
                tables.facts().has(Facts.PAUSED) || !stopped.isEmpty(),
                stopped,
                reindexing,
                tables.queue().backlog(now),
                Stream.concat(
                                queued.stream(),
                                indices.stream().flatMap(row -> tables.targets().unpublishedSince(row.id()).stream()))
                        .min(Comparator.naturalOrder()),
                indices,
                targets(tables, false),
                held(tables),
                tables.holds().totals(),
                Stream.of(Hold.Kind.values())
                        .flatMap(kind ->
                                tables
                                        .holds()
                                        .of(kind, kind.needsApproval() ? Integer.MAX_VALUE : holdsOfAKind)
                                        .stream())
                        .toList(),
                tables.runs().lastEnded(),
                tables.holds().lastSerial());
    }

    private static List<Targets.Row> targets(Tables tables, boolean inUse) {
        List<String> declared = Json.parse(tables.facts().get(Facts.DECLARED).orElse("[]"))
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        List<Targets.Row> all = tables.targets().all();
        List<Long> shadows = all.stream()
                .flatMap(row -> tables.swaps().shadowOf(row.id()).stream())
                .toList();
        return all.stream()
                .filter(row -> !shadows.contains(row.id())
                        && declared.contains(Facts.aboutIndex(row.application(), row.name())) == inUse)
                .toList();
    }

    static long held(Tables tables) {
        return tables.holds().totals().stream()
                .filter(total -> total.kind() != Hold.Kind.FAILING && total.decision() != Holds.Decision.ACKNOWLEDGED)
                .mapToLong(Holds.Total::records)
                .sum();
    }

    /** The first thing that an operator should know. */
    public String state() {
        if (paused || isFailing()) {
            return paused ? "paused" : "failing";
        }
        if (backlog > 0 || behindSince.isPresent()) {
            return "behind";
        }
        return held > 0 ? "holding" : lastRun.isEmpty() && runner.isEmpty() ? "not synced yet" : "up to date";
    }

    public boolean isFailing() {
        return totals.stream().anyMatch(total -> total.kind() == Hold.Kind.FAILING);
    }
}
