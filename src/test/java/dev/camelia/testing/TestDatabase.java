package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.jdbc.Login;
import dev.camelia.model.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A database of a test's own. The test writes as its owner, and gives the product a user who may only read. */
public abstract class TestDatabase implements AutoCloseable {
    public static final String USER = "reader";
    public static final String PASSWORD = "only-for-tests-7Qx";

    private SingleConnectionDataSource owner;

    /** Without a user, as a configuration has it. */
    public abstract String url();

    /** With a user who may do anything. */
    public abstract String ownerUrl();

    public Login login() {
        return new Login(url(), Optional.of(USER), Optional.of(new Secret(PASSWORD)));
    }

    /** A new connection as the owner, for a transaction that stays open. The caller closes it. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(ownerUrl());
    }

    /** Queries and updates as the owner, each committed at once. */
    public synchronized JdbcTemplate jdbc() {
        if (owner == null) {
            owner = new SingleConnectionDataSource(ownerUrl(), true);
        }
        return new JdbcTemplate(owner);
    }

    /** Each text may hold several statements. */
    public void execute(String... statements) {
        for (String sql : statements) {
            jdbc().execute(sql);
        }
    }

    /** Runs a dump, gzipped or not, that does not change the delimiter. */
    public void load(Path dump) {
        try (InputStream file = Files.newInputStream(dump);
                InputStream in = dump.toString().endsWith(".gz") ? new GZIPInputStream(file) : file;
                Connection connection = connect();
                var statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(new String(in.readAllBytes(), UTF_8));
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("cannot load " + dump, e);
        }
    }

    synchronized void disconnect() {
        if (owner != null) {
            owner.destroy();
            owner = null;
        }
    }

    @Override
    public void close() {
        disconnect();
    }
}
