package dev.camelia.source.magento.shop;

import java.util.Set;

/**
 * A table of products, categories, pages or blocks. In Adobe Commerce it has a row for each scheduled version.
 *
 * @param link the column that value and link tables refer to
 */
public record EntityTable(String name, String id, String link) {
    private static final String ROW_ID = "row_id";

    static EntityTable of(String name, String id, Set<String> columns) {
        return new EntityTable(name, id, columns.contains(ROW_ID) ? ROW_ID : id);
    }

    public boolean isStaged() {
        return link.equals(ROW_ID);
    }

    /** What follows {@code FROM} for today's rows as {@code e}. It ends in a condition that can go on with AND. */
    public String current() {
        return joined("");
    }

    /** The same with joins to {@code e}. */
    public String joined(String joins) {
        return "{" + name + "} e " + joins + " WHERE "
                + (isStaged() ? "e.created_in <= {version} AND e.updated_in > {version}" : "TRUE");
    }

    /** Today's rows of a table {@code v} that refers to this one by a column. Open to AND, like {@link #current}. */
    public String owning(String table, String column) {
        return isStaged() ? joined("JOIN " + table + " v ON v." + column + " = e.row_id") : table + " v WHERE TRUE";
    }

    /** The entity id within {@link #owning}. */
    public String owner(String column) {
        return isStaged() ? "e." + id : "v." + column;
    }
}
