package dev.camelia.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A pipeline's copy of what its files said, as of one moment. Valid only during the call that it was given to. */
public interface Mirror {
    /** Grows with every input that changes something, so it tells whether a cache is still good. */
    long generation();

    /** The entries with these keys, each key's in order of part. Keys without entries are left out. */
    Map<String, List<Entry>> get(String kind, Collection<String> keys);

    default List<Entry> get(String kind, String key) {
        return get(kind, List.of(key)).getOrDefault(key, List.of());
    }

    /** Says that a unit's build looked a key up, found or not, so that {@link Marks#readersOf} will name the unit. */
    default void noteReader(String kind, String key, String unit) {}

    /** The addresses of the entries that link to each target. Targets without any are left out. */
    Map<String, List<Address>> linksTo(String linkKind, Collection<String> targets);

    /** Streams the addresses of the entries that link to one target, however many there are. */
    void forEachLinkTo(String linkKind, String target, Consumer<Address> action);

    /** Streams the distinct keys of a kind in order. The action may use this mirror. */
    void forEachKey(String kind, Consumer<String> action);

    /** Streams the entries of a kind in order. The action may use this mirror. */
    void forEach(String kind, Consumer<Entry> action);
}
