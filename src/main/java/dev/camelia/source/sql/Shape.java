package dev.camelia.source.sql;

import dev.camelia.jdbc.Queries;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Text;
import java.util.ArrayList;
import java.util.List;

/** The settings matched to the columns that their queries have now. */
record Shape(Query query, Columns columns, Column id, List<ChildList> children) {
    /** @throws Failure if a setting names a column that is not there */
    static Shape of(SqlSettings settings, Queries db) {
        Query query = new Query("the query", settings.query());
        Columns columns = query.describe(db).requireDistinctNames();
        List<Column> everyColumn = new ArrayList<>(columns.all());
        List<ChildList> children = new ArrayList<>();
        settings.children().forEach((field, child) -> {
            if (field.equals(IndexRecord.OBJECT_ID) || columns.names().contains(field)) {
                throw new Failure(
                        Text.quote(field) + " is both a column of the query and a list under children",
                        "Rename one of them.");
            }
            ChildList list = new ChildList(field, child, db);
            everyColumn.addAll(list.columns().all());
            children.add(list);
        });
        settings.json().forEach(name -> new Columns("the query", everyColumn).named("json", name));
        return new Shape(query, columns, columns.key("id", settings.id()), children);
    }
}
