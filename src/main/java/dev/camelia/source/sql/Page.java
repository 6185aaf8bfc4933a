package dev.camelia.source.sql;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The records of some hundred ids while their queries are read. */
final class Page {
    private final Map<String, ObjectNode> records = new HashMap<>();
    private final Map<String, Problem> problems = new HashMap<>();

    void read(Queries db, Shape shape, List<String> keys, List<String> json) {
        Column.Condition ids = shape.id().isAmong("q", keys);
        db.query(
                "SELECT * FROM " + shape.query().as("q") + " WHERE " + ids.sql(),
                rows -> {
                    Columns columns = Columns.of(shape.query().label(), rows, db.dialect(), json);
                    Column id =
                            shape.id().at(columns.named("id", shape.id().name()).number());
                    while (rows.next()) {
                        add(id.key(rows), columns, rows);
                    }
                    return true;
                },
                ids.parameters().toArray());
        for (ChildList child : shape.children()) {
            if (!records.isEmpty()) {
                child.read(db, shape, this, json);
            }
        }
    }

    private void add(String key, Columns columns, ResultSet row) throws SQLException {
        ObjectNode record = Json.object().put(IndexRecord.OBJECT_ID, key);
        if (records.put(key, record) != null) {
            hold(
                    key,
                    "the query gives several rows with this id",
                    "Make it give one, and move the repeated columns to a query under children.");
            return;
        }
        try {
            for (Column column : columns.all()) {
                record.putIfAbsent(column.name(), column.value(row));
            }
        } catch (Column.Unreadable e) {
            hold(key, e);
        }
    }

    Map<String, ObjectNode> records() {
        return records;
    }

    void hold(String key, Column.Unreadable reason) {
        hold(key, String.valueOf(reason.getMessage()), "Correct the value in the database.");
    }

    void hold(String key, String cause, String remedy) {
        problems.putIfAbsent(key, new Problem("row " + Text.quote(key) + ": " + cause, remedy));
    }

    Build build(String key, String index) {
        Problem problem = problems.get(key);
        if (problem != null) {
            return new Build.Held(problem);
        }
        ObjectNode record = records.get(key);
        return record == null
                ? new Build.Gone("the query gives no row with this id")
                : new Build.Records(List.of(new IndexRecord(index, record)));
    }
}
