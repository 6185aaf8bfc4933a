package dev.camelia.sync;

import dev.camelia.model.Lane;
import dev.camelia.state.Flights;
import dev.camelia.state.Ledger;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Deals with writes that went unanswered. One may still be applied after later writes to its record. That does no
 * harm if the record should be just what it said; so when its quiet time is over, the others are written again.
 */
final class Doubts {
    private final Workspace workspace;
    private final Claims claims;
    private final Duration quietTime;

    Doubts(Workspace workspace, Claims claims, Duration quietTime) {
        this.workspace = workspace;
        this.claims = claims;
        this.quietTime = quietTime;
    }

    /** Before anything is sent: whatever was in flight when the last holder stopped may or may not have landed. */
    void afterCrash() {
        workspace.store().read(tables -> tables.flights().unanswered()).forEach(this::distrust);
    }

    void distrust(long flight) {
        workspace.store().write(tables -> {
            rebuild(tables, tables.flights().writes(flight));
            tables.flights().doubt(flight, workspace.now().plus(quietTime));
        });
    }

    void review() {
        for (long flight : workspace.store().read(tables -> tables.flights().doubtedUntil(workspace.now()))) {
            // No diff may read a ledger row that is about to be distrusted, and none may have done so.
            synchronized (claims) {
                List<Flights.Sent> writes =
                        workspace.store().read(tables -> tables.flights().writes(flight));
                if (writes.stream().noneMatch(write -> claims.isReserved(write.slot()))) {
                    workspace.store().write(tables -> {
                        rebuild(tables, outdated(tables, writes));
                        tables.flights().remove(flight);
                    });
                    workspace.signal().raise();
                }
            }
        }
    }

    /** Whether no write that may still land would change anything. */
    boolean areHarmless(Tables tables) {
        return tables.flights().doubted().stream()
                .allMatch(flight ->
                        outdated(tables, tables.flights().writes(flight)).isEmpty());
    }

    private static List<Flights.Sent> outdated(Tables tables, List<Flights.Sent> writes) {
        Map<Slot, Ledger.Row> ledger =
                tables.ledger().at(writes.stream().map(Flights.Sent::slot).toList());
        return writes.stream()
                .filter(write -> {
                    Ledger.Row row = ledger.get(write.slot());
                    // A row without a hash already says that anything may be there.
                    return row == null
                            ? write.hash().isPresent()
                            : row.hash() != null && !write.hash().equals(Optional.of(row.hash()));
                })
                .toList();
    }

    private void rebuild(Tables tables, List<Flights.Sent> writes) {
        Instant now = workspace.now();
        tables.queue().mark(tables.ledger().distrust(writes, now), Lane.CHANGES, now, UnitQueue.NO_WAIVER);
    }
}
