package dev.camelia.source.sfcc;

import dev.camelia.source.sfcc.settings.IndexKind;
import dev.camelia.source.sfcc.settings.SfccSettings;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A product with its variants, a category, or a piece of content. */
record Unit(Type type, String id) {
    enum Type {
        PRODUCT(IndexKind.PRODUCTS),
        CATEGORY(IndexKind.CATEGORIES),
        CONTENT(IndexKind.CONTENTS);

        private final IndexKind index;
        private final String prefix = name().toLowerCase(Locale.ROOT) + " ";

        Type(IndexKind index) {
            this.index = index;
        }

        boolean isIndexed(SfccSettings settings) {
            return settings.indices().contains(index);
        }

        String key(String id) {
            return prefix + id;
        }
    }

    static Optional<Unit> of(String key) {
        return Arrays.stream(Type.values())
                .filter(type -> key.startsWith(type.prefix))
                .findFirst()
                .map(type -> new Unit(type, key.substring(type.prefix.length())));
    }

    String key() {
        return type.key(id);
    }
}
