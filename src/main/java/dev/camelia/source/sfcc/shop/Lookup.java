package dev.camelia.source.sfcc.shop;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Remembered look-ups by key. A miss also fetches a page of the keys announced, so that one query serves many. */
final class Lookup<T> {
    private static final int MAX_ROWS = 60_000;

    private final Function<Collection<String>, Map<String, List<T>>> fetch;
    private final int page;
    private final Set<String> expected = new LinkedHashSet<>();
    private final Map<String, List<T>> known = new HashMap<>();
    private int rows;

    Lookup(int page, Function<Collection<String>, Map<String, List<T>>> fetch) {
        this.page = page;
        this.fetch = fetch;
    }

    void expect(Collection<String> keys) {
        expected.addAll(keys);
    }

    List<T> get(String key) {
        List<T> found = known.get(key);
        if (found != null) {
            return found;
        }
        if (rows > MAX_ROWS) {
            known.clear();
            rows = 0;
        }
        List<String> keys = new ArrayList<>(List.of(key));
        for (Iterator<String> waiting = expected.iterator(); waiting.hasNext() && keys.size() < page; ) {
            String next = waiting.next();
            waiting.remove();
            if (!known.containsKey(next)) {
                keys.add(next);
            }
        }
        Map<String, List<T>> fetched = fetch.apply(keys);
        for (String asked : keys) {
            List<T> values = fetched.getOrDefault(asked, List.of());
            known.put(asked, values);
            rows += 1 + values.size();
        }
        return fetched.getOrDefault(key, List.of());
    }
}
