package dev.camelia.source.sfcc;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Hands a stream of ids on in pages, so that one query serves many and memory stays bounded. */
final class Pages implements AutoCloseable {
    private static final int SIZE = 1000;

    private final Consumer<List<String>> action;
    private final List<String> page = new ArrayList<>();

    Pages(Consumer<List<String>> action) {
        this.action = action;
    }

    void add(String id) {
        page.add(id);
        if (page.size() == SIZE) {
            close();
        }
    }

    @Override
    public void close() {
        List<String> ids = List.copyOf(page);
        page.clear();
        if (!ids.isEmpty()) {
            action.accept(ids);
        }
    }
}
