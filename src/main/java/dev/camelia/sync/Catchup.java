package dev.camelia.sync;

import dev.camelia.state.Facts;
import dev.camelia.state.Workspace;
import java.time.Instant;
import java.util.Map;

/**
 * Follows what a sync has taken in until it is searchable, while newer input keeps the pipeline from coming to rest.
 * It waits for the units that were marked before a moment, and then for the tasks that were accepted by then.
 */
final class Catchup {
    /** Building marks more units: first a released deletion or an objectID's owner, then whoever waited for that. */
    private static final int WAVES = 3;

    private final Workspace workspace;
    private final Standing standing;
    private final Publishing publishing;
    private long round = -1;
    private long generation;
    private int waves;
    private Instant marked = Instant.MIN;
    private Map<Long, Long> tasks = Map.of();

    Catchup(Workspace workspace, Standing standing, Publishing publishing) {
        this.workspace = workspace;
        this.standing = standing;
        this.publishing = publishing;
    }

    /** Called again and again, once all the input that a round was asked for has been taken in. */
    boolean isDone(Rounds rounds) {
        if (round != rounds.done()) {
            round = rounds.done();
            generation = generation();
            waves = 0;
            marked = workspace.now();
        }
        if (rounds.areOver() && generation() == generation) {
            // Nothing newer has come, so the rest will, and it is the surer sign.
            return false;
        }
        while (waves < WAVES && standing.isSentUpTo(marked)) {
            waves++;
            marked = workspace.now();
            tasks = standing.lastTasks();
        }
        return waves == WAVES && publishing.hasPublished(tasks);
    }

    private long generation() {
        return workspace.store().read(tables -> tables.facts().number(Facts.GENERATION));
    }
}
