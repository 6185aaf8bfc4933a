package dev.camelia.sync;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Inputs;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.state.UnitQueue;
import java.time.Clock;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an operator can ask of a pipeline. It goes through the database, so it reaches whoever holds the lease. */
public record Requests(PipelineStore store, Clock clock) {
    /** The kind of a run that was asked for. */
    public static final String SYNC = "sync";
    /** The kind of a run that the service began by itself. */
    public static final String CHANGES = "changes";

    public static final String REINDEX = "reindex";
    public static final String VERIFY = "verify";

    /** The option of a verify that mends what it finds. */
    public static final String REPAIR = "repair";
    /** The option of a run that a schedule asked for. */
    public static final String SCHEDULED = "scheduled";

    /** @param options as {@code reindex.Options} writes them; an empty object for a plain reindex */
    public long reindex(JsonNode options) {
        return ask(REINDEX, options);
    }

    public long verify(boolean repair) {
        return ask(VERIFY, Json.object().put(REPAIR, repair));
    }

    /** For a schedule, which must not pile runs up behind a slow one. */
    public void askUnlessOpen(String kind, ObjectNode options) {
        if (store.read(tables -> tables.runs().open(kind)).isEmpty()) {
            ask(kind, options.put(SCHEDULED, true));
        }
    }

    /** Returns the run's id. */
    public long sync() {
        return ask(SYNC, Json.object());
    }

    public long ask(String kind, JsonNode options) {
        return store.writeAndGet(tables -> tables.runs().add(kind, Runs.State.REQUESTED, options, clock.instant()));
    }

    /** Drops the waiting units and leaves a pass over everything owed instead. Returns how many they were. */
    public int clearQueue() {
        return store.writeAndGet(tables -> {
            tables.facts().owePass(UnitQueue.NO_WAIVER);
            return tables.queue().clear(clock.instant());
        });
    }

    /** For a copy of the state: no run or reindex of the original goes on in it. */
    public void withdrawAll() {
        store.write(tables -> {
            Stream.of(Runs.State.REQUESTED, Runs.State.RUNNING)
                    .flatMap(state -> tables.runs().in(state).stream())
                    .forEach(run -> tables.runs().update(run.id(), Runs.State.FAILED, run.report()));
            tables.facts().clear(Facts.REINDEX);
            tables.swaps().retireShadows();
        });
    }

    public void pause() {
        store.write(tables -> tables.facts().set(Facts.PAUSED, clock.instant()));
    }

    public void resume() {
        store.write(tables -> tables.facts().clear(Facts.PAUSED));
    }

    /** Notes that an operator has seen a status, so that {@link #approve} covers what was in it and no more. */
    public void shown(Status status) {
        if (status.holds().stream().anyMatch(row -> row.hold().kind().needsApproval())
                && store.read(tables -> tables.facts().number(Facts.SHOWN)) < status.serial()) {
            store.write(tables -> tables.facts().set(Facts.SHOWN, status.serial()));
        }
    }

    /** Approves the holds that have not changed since they were shown, and returns them. */
    public List<Hold> approve() {
        return approve(store.read(tables -> tables.facts().number(Facts.SHOWN)));
    }

    /** @param shown the serial number of the status that the operator saw */
    public List<Hold> approve(long shown) {
        return store.writeAndGet(tables -> {
            List<Hold> approved = tables.holds().ofAny(Hold.Kind.REMOVAL, Hold.Kind.GUARD, Hold.Kind.SWAP).stream()
                    .filter(row -> row.serial() <= shown)
                    .map(Holds.Row::hold)
                    .toList();
            approved.forEach(hold -> tables.holds().decide(hold, Holds.Decision.APPROVED));
            tables.withheld().approve(shown, clock.instant());
            return approved;
        });
    }

    /** Has held records built, and held files read, again. */
    public void retry() {
        store.write(tables -> {
            tables.holds().markHeldUnits(clock.instant());
            tables.inputs().replayAll(Inputs.Outcome.FAILED);
        });
    }

    /** Gives up on unreadable files and rows and on missing deltas, and returns them. */
    public List<Hold> skip() {
        return skip(row -> true);
    }

    /** Gives up on the one hold with this serial number, unless it has ended or changed since. */
    public List<Hold> skip(long serial) {
        return skip(row -> row.serial() == serial);
    }

    private List<Hold> skip(Predicate<Holds.Row> chosen) {
        return store.writeAndGet(tables -> {
            List<Hold> skipped = Stream.of(Hold.Kind.values())
                    .filter(Hold.Kind::canBeSkipped)
                    .flatMap(kind -> tables.holds().of(kind).stream())
                    .filter(chosen)
                    .map(Holds.Row::hold)
                    .toList();
            for (Hold hold : skipped) {
                if (hold.kind() == Hold.Kind.ROW) {
                    tables.holds().remove(hold);
                } else {
                    tables.holds().decide(hold, Holds.Decision.SKIPPED);
                }
            }
            return skipped;
        });
    }

    /** Accepts what is held now as known, and returns how many holds that is. */
    public int acknowledge() {
        return acknowledge(Long.MAX_VALUE);
    }

    /** @param shown the serial number of the status that the operator saw */
    public int acknowledge(long shown) {
        return store.writeAndGet(tables -> tables.holds().acknowledge(shown));
    }
}
