package dev.camelia.source.sfcc.settings;

import java.util.Locale;

public enum IndexKind {
    PRODUCTS,
    CATEGORIES,
    CONTENTS;

    /** As it stands in an index's name. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
