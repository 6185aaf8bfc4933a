package dev.camelia.console;

import java.util.Locale;

/** How much attention something needs, which gives it its colour. The least comes first. */
public enum Tone {
    GOOD,
    BUSY,
    IDLE,
    WARN,
    BAD;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
