package dev.camelia.local.search;

import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import org.apache.lucene.util.FixedBitSet;

/** Work on arrays of document or value numbers, without a boxed number for each. */
public final class Documents {
    private Documents() {}

    public static int[] where(int[] among, IntPredicate test) {
        int[] kept = new int[among.length];
        int count = 0;
        for (int document : among) {
            if (test.test(document)) {
                kept[count++] = document;
            }
        }
        return Arrays.copyOf(kept, count);
    }

    static int[] in(FixedBitSet set) {
        int[] documents = new int[set.cardinality()];
        long[] words = set.getBits();
        int count = 0;
        for (int i = 0; i < words.length; i++) {
            for (long bits = words[i]; bits != 0; bits &= bits - 1) {
                documents[count++] = i * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return documents;
    }

    /** The first few in this order, without sorting them all. */
    public static List<Integer> first(int[] among, int count, IntBinaryOperator order) {
        if (count == 0) {
            return List.of();
        }
        PriorityQueue<Integer> worstFirst = new PriorityQueue<>((a, b) -> order.applyAsInt(b, a));
        int worst = 0;
        for (int candidate : among) {
            if (worstFirst.size() < count || order.applyAsInt(candidate, worst) < 0) {
                worstFirst.add(candidate);
                if (worstFirst.size() > count) {
                    worstFirst.remove();
                }
                worst = worstFirst.element();
            }
        }
        return worstFirst.stream().sorted(order::applyAsInt).toList();
    }
}
