package dev.camelia.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A mirror that passes everything on to another, as the base for one that watches or caches some reads. */
public interface ForwardingMirror extends Mirror {
    Mirror mirror();

    @Override
    default long generation() {
        return mirror().generation();
    }

    @Override
    default Map<String, List<Entry>> get(String kind, Collection<String> keys) {
        return mirror().get(kind, keys);
    }

    @Override
    default void noteReader(String kind, String key, String unit) {
        mirror().noteReader(kind, key, unit);
    }

    @Override
    default Map<String, List<Address>> linksTo(String linkKind, Collection<String> targets) {
        return mirror().linksTo(linkKind, targets);
    }

    @Override
    default void forEachLinkTo(String linkKind, String target, Consumer<Address> action) {
        mirror().forEachLinkTo(linkKind, target, action);
    }

    @Override
    default void forEachKey(String kind, Consumer<String> action) {
        mirror().forEachKey(kind, action);
    }

    @Override
    default void forEach(String kind, Consumer<Entry> action) {
        mirror().forEach(kind, action);
    }
}
