package dev.camelia.local.search;

import org.apache.lucene.util.FixedBitSet;

/** The documents that pass a search's filters, each with a slot, so that work and memory go only to those. */
final class Candidates {
    private final long[] bits;

    /** By 64 documents: how many candidates come before them. */
    private final int[] before;

    private final int size;

    Candidates(FixedBitSet documents) {
        bits = documents.getBits();
        before = new int[bits.length];
        int count = 0;
        for (int i = 0; i < bits.length; i++) {
            before[i] = count;
            count += Long.bitCount(bits[i]);
        }
        size = count;
    }

    int size() {
        return size;
    }

    boolean has(int document) {
        return (bits[document >>> 6] & (1L << document)) != 0;
    }

    int slot(int document) {
        return before[document >>> 6] + Long.bitCount(bits[document >>> 6] & ((1L << document) - 1));
    }
}
