package dev.camelia.source.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A child query, whose rows become a list in each record. */
final class ChildList {
    static final int MAX_ITEMS = 10_000;

    /** Nulls come last, numbers go by value, and the rest by its text. */
    private static final Comparator<JsonNode> VALUES = Comparator.comparing(JsonNode::isNull)
            .thenComparing(value -> !value.isNumber())
            .thenComparing(
                    (a, b) -> a.isNumber() ? a.decimalValue().compareTo(b.decimalValue()) : text(a).compareTo(text(b)));

    private static final Pattern DIRECTION = Pattern.compile("(?i)\\s+(asc|desc)$");

    private final String field;
    private final Query query;
    private final Columns columns;
    private final Column parent;
    private final Comparator<ObjectNode> order;

    ChildList(String field, SqlSettings.Child settings, Queries db) {
        this.field = field;
        query = new Query("the query of " + field, settings.query());
        columns = query.describe(db).requireDistinctNames();
        parent = columns.key("parent", settings.parent());
        // Every column breaks ties, since a list in another order would be sent as a change.
        order = Stream.concat(
                        settings.orderBy().stream()
                                .flatMap(Pattern.compile("\\s*,\\s*")::splitAsStream)
                                .map(this::ordering),
                        columns.names().stream().map(ChildList::by))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
    }

    private Comparator<ObjectNode> ordering(String words) {
        Matcher direction = DIRECTION.matcher(words);
        boolean descending = direction.find() && direction.group(1).equalsIgnoreCase("desc");
        Comparator<ObjectNode> ascending =
                by(columns.named("order-by", direction.replaceFirst("")).name());
        return descending ? ascending.reversed() : ascending;
    }

    private static Comparator<ObjectNode> by(String column) {
        return Comparator.comparing(item -> item.path(column), VALUES);
    }

    private static String text(JsonNode value) {
        return value.isContainerNode() ? value.toString() : value.asText();
    }

    String field() {
        return field;
    }

    Columns columns() {
        return columns;
    }

    /** The database does the matching, so that its own idea of equal text holds, as it does for a foreign key. */
    String joinedTo(Shape shape) {
        return shape.query().as("q") + " JOIN " + query.as("c") + " ON " + parent.in("c") + " = "
                + shape.id().in("q");
    }

    void read(Queries db, Shape shape, Page page, List<String> json) {
        Set<String> keys = page.records().keySet();
        // The keys are given for both sides, since a planner will not carry them into a grouped query.
        Column.Condition ids = shape.id().isAmong("q", keys);
        Column.Condition parents = parent.isAmong("c", keys);
        Map<String, List<ObjectNode>> lists = db.query(
                "SELECT " + shape.id().in("q") + ", c.* FROM " + joinedTo(shape) + " WHERE " + ids.sql() + " AND "
                        + parents.sql(),
                rows -> items(rows, shape.id().at(1), Columns.of(query.label(), rows, db.dialect(), json), page),
                Stream.concat(ids.parameters().stream(), parents.parameters().stream())
                        .toArray());
        page.records().forEach((key, record) -> {
            ArrayNode list = record.putArray(field);
            lists.getOrDefault(key, List.of()).stream()
                    .sorted(order)
                    .forEach(item -> list.add(item.size() == 1 ? item.elements().next() : item));
        });
    }

    private Map<String, List<ObjectNode>> items(ResultSet rows, Column id, Columns read, Page page)
            throws SQLException {
        List<Column> shown = read.all().stream()
                .skip(1)
                .filter(column -> !column.name().equals(parent.name()))
                .toList();
        Map<String, List<ObjectNode>> lists = new HashMap<>();
        while (rows.next()) {
            String key = id.key(rows);
            List<ObjectNode> list = lists.computeIfAbsent(key, absent -> new ArrayList<>());
            if (list.size() == MAX_ITEMS) {
                page.hold(
                        key,
                        "it has more than " + Text.number(MAX_ITEMS) + " rows in " + field,
                        "Narrow that query, or check its parent column.");
                continue;
            }
            try {
                ObjectNode item = Json.object();
                for (Column column : shown) {
                    item.set(column.name(), column.value(rows));
                }
                list.add(item);
            } catch (Column.Unreadable e) {
                page.hold(key, e);
            }
        }
        return lists;
    }
}
