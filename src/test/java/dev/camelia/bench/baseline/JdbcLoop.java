package dev.camelia.bench.baseline;

import com.algolia.api.SearchClient;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Streams a query into the official client. Arguments: address, index, JDBC URL, query, way. */
public final class JdbcLoop {
    private static final int BATCH = 1000;

    private JdbcLoop() {}

    public static void main(String[] args) throws IOException, SQLException {
        String index = args[1];
        boolean waitForEach = ClientLoad.Way.valueOf(args[4]) == ClientLoad.Way.SAVE_AND_WAIT;
        try (SearchClient client = Clients.search(URI.create(args[0]));
                Connection connection = DriverManager.getConnection(args[2]);
                var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(BATCH);
            ResultSet rows = statement.executeQuery(args[3]);
            long task = 0;
            for (List<Object> batch = next(rows); !batch.isEmpty(); batch = next(rows)) {
                task = client.saveObjects(index, batch, waitForEach, null)
                        .get(0)
                        .getTaskID();
            }
            client.waitForTask(index, task);
        }
    }

    private static List<Object> next(ResultSet rows) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        List<Object> batch = new ArrayList<>();
        while (batch.size() < BATCH && rows.next()) {
            Map<String, Object> record = new HashMap<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                record.put(columns.getColumnLabel(i), rows.getObject(i));
            }
            batch.add(record);
        }
        return batch;
    }
}
