package dev.camelia.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.testing.MemoryPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a reader made of some bytes. */
final class Reads implements RowSink {
    final List<Row> rows = new ArrayList<>();
    final List<BadRow> bad = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    boolean openEnded;

    static Reads of(String name, String content) throws IOException {
        return of(name, content.getBytes(UTF_8), Layout.withId("sku"));
    }

    static Reads of(String name, byte[] content, Layout layout) throws IOException {
        Reads reads = new Reads();
        Rows.read(new MemoryPart(name, content), layout, reads);
        return reads;
    }

    static Layout record(String record) {
        return new Layout(
                Optional.of("sku"),
                Optional.of(record),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of());
    }

    List<String> ids() {
        return rows.stream().map(Row::id).toList();
    }

    /** With single quotes, to spare tests their backslashes. */
    List<String> json() {
        return rows.stream()
                .map(row -> row.fields().toString().replace('"', '\''))
                .toList();
    }

    List<String> causes() {
        return bad.stream().map(row -> row.problem().cause()).toList();
    }

    @Override
    public void row(Row row) {
        rows.add(row);
    }

    @Override
    public void bad(BadRow row) {
        bad.add(row);
    }

    @Override
    public void note(String text) {
        notes.add(text);
    }

    @Override
    public void openEnded() {
        openEnded = true;
    }
}
