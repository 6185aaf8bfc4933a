package dev.camelia.source.sql;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A table as the database describes it.
 *
 * @param references for each table that one of its columns alone refers to, that column
 */
record Table(String name, List<String> key, List<String> columns, Map<String, String> references) {
    private static final int MOST = 1000;

    /** The tables that a query can name without a schema. */
    static List<Table> all(DatabaseMetaData meta) throws SQLException {
        Connection connection = meta.getConnection();
        String catalog = connection.getCatalog();
        String schema = connection.getSchema();
        List<String> names =
                column(meta.getTables(catalog, schema, "%", new String[] {"TABLE", "PARTITIONED TABLE"}), "TABLE_NAME");
        List<Table> tables = new ArrayList<>();
        for (String name : names.stream().sorted().limit(MOST).toList()) {
            Map<String, String> references = new HashMap<>();
            try (ResultSet keys = meta.getImportedKeys(catalog, schema, name)) {
                while (keys.next()) {
                    references.putIfAbsent(keys.getString("PKTABLE_NAME"), keys.getString("FKCOLUMN_NAME"));
                }
            }
            tables.add(new Table(
                    name,
                    column(meta.getPrimaryKeys(catalog, schema, name), "COLUMN_NAME"),
                    column(meta.getColumns(catalog, schema, name, "%"), "COLUMN_NAME"),
                    references));
        }
        return tables;
    }

    private static List<String> column(ResultSet result, String label) throws SQLException {
        try (result) {
            List<String> values = new ArrayList<>();
            while (result.next()) {
                values.add(result.getString(label));
            }
            return values;
        }
    }
}
