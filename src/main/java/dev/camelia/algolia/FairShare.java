package dev.camelia.algolia;

import dev.camelia.model.Lane;

/** A number of slots, of which changes get two thirds while both lanes want more. Either may use what the other leaves. */
public final class FairShare {
    private final int slots;
    private final int[] used = new int[2];
    private final int[] waiting = new int[2];

    public FairShare(int slots) {
        this.slots = slots;
    }

    public synchronized void acquire(Lane lane) throws InterruptedException {
        waiting[lane.code()]++;
        try {
            while (!isTurnOf(lane)) {
                wait();
            }
            used[lane.code()]++;
        } finally {
            waiting[lane.code()]--;
            notifyAll();
        }
    }

    public synchronized void release(Lane lane) {
        used[lane.code()]--;
        notifyAll();
    }

    synchronized boolean isMostlyTaken() {
        return 2 * (used[0] + used[1]) >= slots;
    }

    private boolean isTurnOf(Lane lane) {
        int changes = Lane.CHANGES.code();
        int bulk = Lane.BULK.code();
        boolean bulkHasItsShare = used[bulk] >= slots / 3;
        return used[changes] + used[bulk] < slots
                && (lane == Lane.CHANGES
                        ? waiting[bulk] == 0 || bulkHasItsShare
                        : waiting[changes] == 0 || !bulkHasItsShare);
    }
}
