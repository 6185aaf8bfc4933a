package dev.camelia.upkeep;

import dev.camelia.model.Entry;
import dev.camelia.model.ForwardingMirror;
import dev.camelia.model.Mirror;
import dev.camelia.model.Source;
import dev.camelia.state.Tables;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Which inputs last changed the entries that a unit is built from. It finds out by watching a build read them. */
public final class Origins implements ForwardingMirror {
    private static final int MOST = 5;

    /** @param taken empty if the input is no longer remembered */
    public record Origin(String input, String container, Optional<Instant> taken) {}

    private record Read(String input, String container) {}

    private final Mirror mirror;
    private final Set<Read> seen = ConcurrentHashMap.newKeySet();

    private Origins(Mirror mirror) {
        this.mirror = mirror;
    }

    /** The latest few, newest first. A source that reads a database has none. */
    public static List<Origin> of(String unit, Source source, Tables tables, Instant now) {
        if (source.files().isEmpty()) {
            return List.of();
        }
        Origins watched = new Origins(tables.mirror());
        source.build(List.of(unit), watched, now, (key, build) -> {});
        Set<Map.Entry<String, Optional<Instant>>> named = new HashSet<>();
        return watched.seen.stream()
                .map(read -> new Origin(
                        read.input(), read.container(), tables.inputs().taken(read.input(), read.container())))
                .sorted(Comparator.comparing((Origin origin) -> origin.taken().orElse(Instant.MIN))
                        .reversed()
                        .thenComparing(Origin::container))
                .filter(origin -> named.add(Map.entry(origin.input(), origin.taken())))
                .limit(MOST)
                .toList();
    }

    @Override
    public Map<String, List<Entry>> get(String kind, Collection<String> keys) {
        Map<String, List<Entry>> found = mirror.get(kind, keys);
        found.values().stream()
                .flatMap(List::stream)
                .forEach(entry -> seen.add(new Read(entry.input(), entry.container())));
        return found;
    }

    @Override
    public Mirror mirror() {
        return mirror;
    }
}
