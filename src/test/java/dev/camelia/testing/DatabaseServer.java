package dev.camelia.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.FileSystemUtils;

/** A database server on a free loopback port, with its data in a temporary folder. It ends with this JVM. */
abstract class DatabaseServer {
    static final boolean ROOT = System.getProperty("user.name").equals("root");

    // The shell stops the server when its input closes, which even a killed JVM does.
    private static final String KEEPER = "\"$@\" & read -r _; kill -$0 $!; wait";

    final Path folder;
    final int port;
    private Process keeper;

    DatabaseServer() {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            folder = Files.createTempDirectory("camelia-db");
            port = free.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop();
            FileSystemUtils.deleteRecursively(folder.toFile());
        }));
    }

    abstract ProcessBuilder command();

    /** The signal that stops it without waiting for its clients. */
    abstract String stopSignal();

    /** With the rights to do anything; an empty name gives the server's own database. */
    abstract String adminUrl(String database);

    final synchronized void start() {
        if (keeper != null) {
            return;
        }
        Path log = folder.resolve("server.log");
        ProcessBuilder command = command();
        List<String> words = new ArrayList<>(List.of("sh", "-c", KEEPER, stopSignal()));
        words.addAll(command.command());
        try {
            keeper = command.command(words)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                await().atMost(Duration.ofMinutes(1))
                        .pollInterval(Duration.ofMillis(50))
                        .ignoreExceptionsInstanceOf(SQLException.class)
                        .until(this::answers);
            } catch (RuntimeException e) {
                throw new IllegalStateException("The database server did not start:\n" + Files.readString(log), e);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    final synchronized boolean isRunning() {
        return keeper != null;
    }

    private boolean answers() throws SQLException {
        try (Connection connection = DriverManager.getConnection(adminUrl(""))) {
            return connection.isValid(5);
        }
    }

    final synchronized void stop() {
        if (keeper != null) {
            try {
                keeper.getOutputStream().close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            keeper.onExit().join();
            keeper = null;
        }
    }

    final void administer(String database, String... statements) {
        try (Connection connection = DriverManager.getConnection(adminUrl(database));
                var statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
