package dev.camelia.local.search;

import org.apache.lucene.util.FixedBitSet;

/** How well one word of a query matches each of the documents that are still in question. Zero is not at all. */
record WordMatch(Slots candidates, int[] best, FixedBitSet having) {
    WordMatch(FixedBitSet candidates) {
        this(new Slots(candidates), new int[candidates.cardinality()], new FixedBitSet(candidates.length()));
    }

    void offer(int candidate, int quality) {
        int slot = candidates.slot(candidate);
        best[slot] = Math.max(best[slot], quality);
        having.set(candidate);
    }

    int of(int document) {
        return candidates.has(document) ? best[candidates.slot(document)] : 0;
    }
}
