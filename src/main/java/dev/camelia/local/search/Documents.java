package dev.camelia.local.search;

import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;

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

    /** Those whose mark is above zero. It meets every document of every search, so it has no branch to mispredict. */
    static int[] marked(int[] among, int[] marks) {
        int[] kept = new int[among.length];
        int count = 0;
        for (int document : among) {
            kept[count] = document;
            count += -marks[document] >>> 31;
        }
        return Arrays.copyOf(kept, count);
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
