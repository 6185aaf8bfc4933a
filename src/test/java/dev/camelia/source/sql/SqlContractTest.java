package dev.camelia.source.sql;

import dev.camelia.source.SourceContract;
import dev.camelia.testing.Sqlite;
import org.junit.jupiter.api.AutoClose;

class SqlContractTest extends SourceContract {
    @AutoClose
    private final Sqlite database = Sqlite.fresh();

    @Override
    protected String pipeline() {
        database.execute("CREATE TABLE part (sku TEXT PRIMARY KEY, name TEXT)");
        return "source: {type: sql, url: '" + database.url() + "', query: SELECT * FROM part, id: sku}";
    }

    @Override
    protected void put(String id, String name) {
        database.execute("INSERT OR REPLACE INTO part VALUES ('" + id + "', '" + name + "')");
    }

    @Override
    protected void remove(String id) {
        database.execute("DELETE FROM part WHERE sku = '" + id + "'");
    }

    @Override
    protected void makeUnreadable() {
        database.execute("DROP TABLE part");
    }
}
