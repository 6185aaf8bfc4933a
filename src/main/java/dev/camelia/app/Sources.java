package dev.camelia.app;

import dev.camelia.config.SourceType;
import java.util.ArrayList;
import java.util.List;

/** Every kind of source that {@code type:} can name. */
public final class Sources {
    private Sources() {}

    public static List<SourceType<?>> all() {
        List<SourceType<?>> types = new ArrayList<>();
        return List.copyOf(types);
    }
}
