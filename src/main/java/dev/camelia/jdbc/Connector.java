package dev.camelia.jdbc;

import dev.camelia.model.Failure;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.ServiceLoader;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

/** Opens connections that can only read. */
final class Connector extends SimpleDriverDataSource {
    private final Dialect dialect;
    private int loginTimeout;

    Connector(Login login, Duration timeout) {
        dialect = Dialect.of(login.url());
        // Our drivers would take a piece of the password for the port, and say so.
        if ((dialect == Dialect.MYSQL || dialect == Dialect.POSTGRESQL)
                && login.driver().isEmpty()
                && login.hasPasswordBeforeHost()) {
            throw new Failure(
                    "the URL of " + login + " has a user and password before its host, which JDBC does not read",
                    "Give user and password as settings of their own, or end the URL with ?user=...&password=...");
        }
        String url =
                login.driver().isPresent() ? login.url() : login.url().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
        Properties settings = new Properties();
        settings.putAll(dialect.driverSettings(timeout));
        login.user().ifPresent(user -> settings.put("user", user));
        login.password().ifPresent(password -> settings.put("password", password.reveal()));
        setUrl(url);
        setDriver(driver(login, url));
        setConnectionProperties(settings);
    }

    @Override
    protected Connection getConnectionFromDriver(Properties settings) throws SQLException {
        Connection connection = open(settings);
        try (var statement = connection.createStatement()) {
            for (String setup : dialect.sessionSetup()) {
                statement.execute(setup);
            }
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    /**
     * MySQL 8 takes a password only over an encrypted line until it has cached it, so a plain one would work until the
     * server's next restart. Like MySQL's own clients, this then uses TLS without checking the certificate. An sslMode
     * in the URL wins.
     */
    private Connection open(Properties settings) throws SQLException {
        try {
            return super.getConnectionFromDriver(settings);
        } catch (SQLException e) {
            if (dialect != Dialect.MYSQL || !ReadFailure.wantsEncryption(e)) {
                throw e;
            }
            Properties encrypted = new Properties();
            encrypted.putAll(settings);
            encrypted.put("sslMode", "trust");
            return super.getConnectionFromDriver(encrypted);
        }
    }

    // The pool keeps a time limit of its own here.
    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    private static Driver driver(Login login, String url) {
        ClassLoader own = Connector.class.getClassLoader();
        ClassLoader loader = login.driver().map(jar -> load(jar, own)).orElse(own);
        try {
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(url)) {
                    return driver;
                }
            }
        } catch (SQLException e) {
            throw ReadFailure.of(e, login);
        }
        throw new Failure(
                "no driver understands the URL " + login,
                "Check its spelling, and give user and password as settings of their own. A database other than"
                        + " PostgreSQL, MySQL, MariaDB and SQLite needs driver: the path of its JDBC jar.");
    }

    private static ClassLoader load(Path jar, ClassLoader parent) {
        if (!Files.isRegularFile(jar)) {
            throw new Failure("the driver " + jar + " is not a file", "Set driver to the path of the JDBC jar.");
        }
        try {
            return new URLClassLoader(new URL[] {jar.toUri().toURL()}, parent);
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
