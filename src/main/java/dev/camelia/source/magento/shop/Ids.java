package dev.camelia.source.magento.shop;

import dev.camelia.jdbc.Queries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Conditions on many ids. */
public final class Ids {
    private static final int WIDEST_GAP = 4;
    private static final int SHORTEST_RANGE = 24;

    /** From 1,000 values on, MariaDB turns a list into a join with a temporary table. */
    private static final int LONGEST_LIST = 900;

    /** Odd, so no two scopes meet, and large, so that the pairs of neighbouring ids have different hash codes. */
    private static final int SPREAD = 0x9E3779B9;

    private Ids() {}

    /**
     * Matches the ids, and perhaps a few that lie between them. A product's children mostly have neighbouring ids,
     * and the server reads one range many times faster than it looks up each id in it.
     */
    public static String around(String column, Collection<Long> ids) {
        long[] sorted = new long[ids.size()];
        int count = 0;
        for (long id : ids) {
            sorted[count++] = id;
        }
        Arrays.sort(sorted);
        StringJoiner condition = new StringJoiner(" OR ", "(", ")").setEmptyValue("FALSE");
        List<Long> loose = new ArrayList<>();
        for (int first = 0, end = 0; first < sorted.length; first = end) {
            do {
                end++;
            } while (end < sorted.length && sorted[end] - sorted[end - 1] <= WIDEST_GAP);
            if (end - first >= SHORTEST_RANGE) {
                condition.add(column + " BETWEEN " + sorted[first] + " AND " + sorted[end - 1]);
            } else {
                for (int i = first; i < end; i++) {
                    loose.add(sorted[i]);
                }
            }
        }
        inPages(loose, LONGEST_LIST, page -> condition.add(column + " IN " + Queries.in(page)));
        return condition.toString();
    }

    /** One key for an entity's id and that of a store, website or attribute. Such keys hash faster than records. */
    public static long pair(long id, int scope) {
        return id << Integer.SIZE | Integer.toUnsignedLong(scope * SPREAD);
    }

    public static <T> void inPages(List<T> ids, int size, Consumer<List<T>> page) {
        for (int from = 0; from < ids.size(); from += size) {
            page.accept(ids.subList(from, Math.min(ids.size(), from + size)));
        }
    }
}
