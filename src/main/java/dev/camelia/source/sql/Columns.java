package dev.camelia.source.sql;

import dev.camelia.config.Spelling;
import dev.camelia.jdbc.Dialect;
import dev.camelia.model.Failure;
import dev.camelia.model.Text;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns of a result, in order. */
record Columns(String label, List<Column> all) {
    static Columns of(String label, ResultSet rows, Dialect dialect, List<String> json) throws SQLException {
        ResultSetMetaData meta = rows.getMetaData();
        List<Column> all = new ArrayList<>();
        for (int number = 1; number <= meta.getColumnCount(); number++) {
            String name = meta.getColumnLabel(number);
            ColumnType type = json.stream().anyMatch(name::equalsIgnoreCase)
                    ? ColumnType.JSON
                    : ColumnType.of(meta, number, dialect);
            all.add(new Column(number, name, type, dialect));
        }
        return new Columns(label, all);
    }

    List<String> names() {
        return all.stream().map(Column::name).toList();
    }

    /** Letter case counts only where two columns differ in nothing else. */
    Column named(String setting, String name) {
        return all.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .max(Comparator.comparing(column -> column.name().equals(name)))
                .orElseThrow(() -> new Failure(
                        setting + " is " + Text.quote(name) + ", and " + label + " has no such column",
                        Spelling.advice(name, names())));
    }

    Column key(String setting, String name) {
        Column column = named(setting, name);
        if (!column.type().canBeKey() && column.dialect() != Dialect.SQLITE) {
            throw new Failure(
                    "the column " + Text.quote(name) + " of " + label
                            + " cannot be an id, as it is no exact number, text or UUID",
                    "Choose another, or cast it to text in the query.");
        }
        return column;
    }

    Columns requireDistinctNames() {
        Set<String> seen = new HashSet<>();
        for (String name : names()) {
            if (!seen.add(name)) {
                throw new Failure(
                        label + " has two columns named " + Text.quote(name), "Rename one with AS, or leave it out.");
            }
        }
        return this;
    }
}
