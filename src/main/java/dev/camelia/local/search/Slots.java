package dev.camelia.local.search;

import org.apache.lucene.util.FixedBitSet;

/** A set of documents, numbered without gaps, so that an array about them is only as long as they are many. */
final class Slots {
    private final FixedBitSet documents;
    private final long[] bits;

    /** By 64 documents: how many of the set come before them. */
    private final int[] before;

    Slots(FixedBitSet documents) {
        this.documents = documents;
        bits = documents.getBits();
        before = new int[bits.length];
        int count = 0;
        for (int i = 0; i < bits.length; i++) {
            before[i] = count;
            count += Long.bitCount(bits[i]);
        }
    }

    boolean has(int document) {
        return (bits[document >>> 6] & (1L << document)) != 0;
    }

    int[] sharedWith(Slots other) {
        FixedBitSet both = documents.clone();
        both.and(other.documents);
        return Documents.in(both);
    }

    int slot(int document) {
        return before[document >>> 6] + Long.bitCount(bits[document >>> 6] & ((1L << document) - 1));
    }
}
