package dev.camelia.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A part of the file, with the line on which it starts. */
sealed interface Value {
    int line();

    /** A key that is left out, or has nothing after it. */
    record Absent(int line) implements Value {}

    /** @param plain whether it stands without quotes, so that it may be a number or a boolean in free-form JSON */
    record Scalar(String text, boolean plain, int line) implements Value {}

    record Items(List<Value> items, int line) implements Value {}

    record Block(Map<String, Value> entries, int line) implements Value {
        Value get(String key) {
            return entries.getOrDefault(key, new Absent(line));
        }

        Block with(String key, Value value) {
            Map<String, Value> more = new LinkedHashMap<>(entries);
            more.put(key, value);
            return new Block(more, line);
        }
    }
}
