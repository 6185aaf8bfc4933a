package dev.camelia.source.sfcc.settings;

import java.util.Locale;

/** What one product record stands for. */
public enum RecordModel {
    VARIANT_LEVEL,
    MASTER_LEVEL,
    ATTRIBUTE_SLICED;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
