package dev.camelia.state;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Copies a whole state between SQLite and PostgreSQL. */
final class Transfer {
    private static final int PAGE_ROWS = 2000;
    private static final int PAGE_BYTES = 8_000_000;

    private Transfer() {}

    /** SQLite has no tables but those that both have. */
    static List<String> tables(SqliteBackend backend) {
        return backend.read(sql -> sql.list(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> ? AND name NOT LIKE 'sqlite%'",
                row -> row.getString(1), Migrations.HISTORY));
    }

    /** Replaces what the tables held. Nobody holds a lease in the copy. */
    static void copy(List<String> tables, Sql from, Sql to) {
        for (String table : tables) {
            to.update("DELETE FROM " + table);
            copy(table, from, to);
        }
        to.update("UPDATE pipeline SET lease_owner = NULL, lease_until = 0");
    }

    private static void copy(String table, Sql from, Sql to) {
        List<Object[]> page = new ArrayList<>();
        AtomicLong bytes = new AtomicLong();
        from.each("SELECT * FROM " + table, row -> {
            Object[] values = new Object[row.getMetaData().getColumnCount()];
            for (int i = 0; i < values.length; i++) {
                values[i] = row.getObject(i + 1);
                bytes.addAndGet(values[i] instanceof byte[] body ? body.length : 0);
            }
            page.add(values);
            if (page.size() == PAGE_ROWS || bytes.get() > PAGE_BYTES) {
                insert(table, page, to);
                bytes.set(0);
            }
        });
        insert(table, page, to);
    }

    private static void insert(String table, List<Object[]> page, Sql to) {
        if (!page.isEmpty()) {
            to.batch(
                    "INSERT INTO " + table + " VALUES (?" + ", ?".repeat(page.get(0).length - 1) + ")",
                    page,
                    (ps, values) -> {
                        for (int i = 0; i < values.length; i++) {
                            ps.setObject(i + 1, values[i]);
                        }
                    });
            page.clear();
        }
    }
}
