package dev.camelia.state;

import java.util.List;
import java.util.Optional;

/** The ledgers of temporary indices, and how one takes the place of a live ledger. */
public final class Swaps {
    /** In place of an application, marks a target whose rows only wait to be deleted. */
    static final String RETIRED = "";

    private final Sql sql;
    private final long pipeline;

    Swaps(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public Optional<Long> shadowOf(long live) {
        return sql.first("SELECT id FROM target WHERE shadow_of = ?", rs -> rs.getLong(1), live);
    }

    public void openShadow(long live, String application, String temporaryName) {
        sql.update(
                "UPDATE target SET shadow_of = ? WHERE id = ?",
                live,
                new Targets(sql, pipeline).open(application, temporaryName));
    }

    /** Whether some pipeline keeps an index of this name, other than as a temporary one. */
    public boolean isLive(String application, String name) {
        return sql.exists(
                "SELECT 1 FROM target WHERE application = ? AND name = ? AND shadow_of IS NULL", application, name);
    }

    /** Makes the temporary ledger the live one. It costs the same at any size, since only names change. */
    public void promote(long live, long shadow, String application, String name) {
        sql.update("UPDATE trait SET target = ? WHERE target = ?", shadow, live);
        sql.update("DELETE FROM hold WHERE pipeline = ? AND target = ?", pipeline, shadow);
        sql.update("UPDATE hold SET target = ? WHERE pipeline = ? AND target = ?", shadow, pipeline, live);
        retire(live);
        sql.update(
                "UPDATE target SET application = ?, name = ?, shadow_of = NULL WHERE id = ?",
                application,
                name,
                shadow);
    }

    public void retireShadows() {
        sql.list("SELECT id FROM target WHERE pipeline = ? AND shadow_of IS NOT NULL", rs -> rs.getLong(1), pipeline)
                .forEach(this::retire);
    }

    public void retire(long target) {
        sql.update(
                "UPDATE target SET application = ?, name = ?, shadow_of = NULL, task = NULL WHERE id = ?",
                RETIRED,
                Long.toString(target),
                target);
        for (String table : List.of("trait", "target_size", "withheld", "hold")) {
            sql.update("DELETE FROM " + table + " WHERE target = ?", target);
        }
    }

    /** Deletes some rows of retired ledgers, and returns whether there may be more. */
    public boolean purge(int rows) {
        Optional<Long> retired = sql.first(
                "SELECT id FROM target WHERE pipeline = ? AND application = ?", rs -> rs.getLong(1), pipeline, RETIRED);
        retired.ifPresent(target -> {
            int deleted = sql.update(
                    "DELETE FROM ledger WHERE target = ? AND object_id <= (SELECT MAX(object_id) FROM"
                            + " (SELECT object_id FROM ledger WHERE target = ? ORDER BY object_id LIMIT ?) page)",
                    target,
                    target,
                    rows);
            if (deleted < rows) {
                sql.update("DELETE FROM target WHERE id = ?", target);
            }
        });
        return retired.isPresent();
    }
}
