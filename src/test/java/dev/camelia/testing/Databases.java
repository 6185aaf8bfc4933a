package dev.camelia.testing;

/** The databases that a parameterized test runs on. */
public enum Databases {
    POSTGRESQL,
    MARIADB,
    SQLITE;

    public TestDatabase fresh() {
        return switch (this) {
            case POSTGRESQL -> Postgres.fresh();
            case MARIADB -> MariaDb.fresh();
            case SQLITE -> Sqlite.fresh();
        };
    }
}
