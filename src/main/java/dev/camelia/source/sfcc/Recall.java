package dev.camelia.source.sfcc;

import dev.camelia.model.Address;
import dev.camelia.model.Entry;
import dev.camelia.model.ForwardingMirror;
import dev.camelia.model.Mirror;
import dev.camelia.source.sfcc.export.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the few entries that every build reads, such as preferences, headers and categories, for as long as the
 * mirror stays the same. Fetching them anew was most of a build's queries.
 */
final class Recall {
    private static final int MAX_BYTES = 8 << 20;
    private static final int BYTES_AN_ENTRY = 300;
    private static final Set<String> KINDS = Stream.of(
                    Kind.SITE,
                    Kind.CATALOG,
                    Kind.BOOK,
                    Kind.LIST,
                    Kind.LIBRARY,
                    Kind.STORE,
                    Kind.DEFINITION,
                    Kind.CATEGORY,
                    Kind.SHARED_ATTRIBUTE)
            .map(Kind::stored)
            .collect(Collectors.toSet());

    private record Kept(
            long generation, Map<Address, List<Entry>> entries, Map<String, List<String>> keys, AtomicLong bytes) {
        Kept(long generation) {
            this(generation, new ConcurrentHashMap<>(), new ConcurrentHashMap<>(), new AtomicLong());
        }
    }

    private Kept latest = new Kept(-1);

    synchronized Mirror over(Mirror mirror) {
        if (latest.generation() != mirror.generation() || latest.bytes().get() > MAX_BYTES) {
            latest = new Kept(mirror.generation());
        }
        return new Remembering(mirror, latest);
    }

    private record Remembering(Mirror mirror, Kept kept) implements ForwardingMirror {
        @Override
        public Map<String, List<Entry>> get(String kind, Collection<String> keys) {
            if (!KINDS.contains(kind)) {
                return mirror.get(kind, keys);
            }
            Map<String, List<Entry>> found = new HashMap<>();
            List<String> unknown = new ArrayList<>();
            for (String key : keys) {
                List<Entry> known = kept.entries().get(new Address(kind, key, ""));
                if (known == null) {
                    unknown.add(key);
                } else if (!known.isEmpty()) {
                    found.put(key, known);
                }
            }
            found.putAll(mirror.get(kind, unknown));
            for (String key : unknown) {
                List<Entry> entries = List.copyOf(found.getOrDefault(key, List.of()));
                kept.entries().put(new Address(kind, key, ""), entries);
                kept.bytes()
                        .addAndGet(BYTES_AN_ENTRY
                                + entries.stream()
                                        .mapToLong(entry -> entry.body().length + BYTES_AN_ENTRY)
                                        .sum());
            }
            return found;
        }

        @Override
        public void forEachKey(String kind, Consumer<String> action) {
            if (!KINDS.contains(kind)) {
                mirror.forEachKey(kind, action);
                return;
            }
            kept.keys()
                    .computeIfAbsent(kind, absent -> {
                        List<String> keys = new ArrayList<>();
                        mirror.forEachKey(kind, keys::add);
                        return keys;
                    })
                    .forEach(action);
        }
    }
}
