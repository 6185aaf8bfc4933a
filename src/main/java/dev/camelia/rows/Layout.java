package dev.camelia.rows;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a file before it is read. Whatever is empty is worked out from the file.
 *
 * @param id the field that every row must have, in any letter case
 * @param record the repeating XML element, or the dotted path of the JSON list
 * @param headerLine the line of a table's header; 0 if it has none, and {@code columns} names its cells
 * @param columns how to spell the columns of a table whose header has another letter case
 */
public record Layout(
        Optional<String> id,
        Optional<String> record,
        Optional<Charset> encoding,
        Optional<Character> separator,
        Optional<Integer> headerLine,
        List<String> columns) {
    public static final Layout UNKNOWN = new Layout(
            Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), List.of());

    public static Layout withId(String id) {
        return new Layout(
                Optional.of(id), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), List.of());
    }

    boolean isId(String field) {
        return id.isPresent() && id.get().equalsIgnoreCase(field);
    }
}
