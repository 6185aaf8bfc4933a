package dev.camelia.source.sql;

import dev.camelia.jdbc.Queries;
import dev.camelia.model.BadUsage;
import java.util.List;

/**
 * A user's SELECT. It only ever runs as a subquery, with conditions around it.
 *
 * @param label how messages name it
 */
record Query(String label, String sql) {
    static String cleaned(String sql) {
        String statement = sql.strip().replaceFirst("(;\\s*)+(--[^\\n']*)?$", "");
        if (!statement.matches("(?s).*\\S\\s+\\S.*")) {
            throw new BadUsage("query is not a SELECT", "For a whole table, write SELECT * FROM and its name.");
        }
        return statement;
    }

    /** The line break ends a comment on the last line. */
    String as(String alias) {
        return "(" + sql + "\n) " + alias;
    }

    Columns describe(Queries db) {
        return db.query(
                "SELECT * FROM " + as("q") + " WHERE 1 = 0", rows -> Columns.of(label, rows, db.dialect(), List.of()));
    }
}
