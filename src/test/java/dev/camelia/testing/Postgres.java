package dev.camelia.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A fresh database on a real PostgreSQL: {@code @AutoClose Postgres erp = Postgres.fresh()}. */
public final class Postgres extends ServedDatabase {
    private static final Map<Object, String> SCHEMAS = new HashMap<>();
    private static Server server;
    private static Postgres states;

    private Postgres(Server server) {
        super(server);
    }

    public static synchronized Postgres fresh() {
        if (server == null) {
            server = new Server();
        }
        return new Postgres(server);
    }

    /** The URL of a state, the same for the same key. It lasts as long as the server. */
    public static synchronized String schemaFor(Object key) {
        if (states == null) {
            states = fresh();
        }
        states.startServer();
        return states.ownerUrl() + "&currentSchema=" + SCHEMAS.computeIfAbsent(key, absent -> "state" + SCHEMAS.size());
    }

    /** Has the whole server wait for the disk, as a real one does. For measurements. */
    public Postgres durable() {
        execute("ALTER SYSTEM SET fsync = on", "SELECT pg_reload_conf()");
        return this;
    }

    @Override
    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port() + "/" + name();
    }

    @Override
    public void close() {
        drop(" WITH (FORCE)");
    }

    private static final class Server extends DatabaseServer {
        private final ServerPrograms programs = ServerPrograms.get("postgresql", "postgresql", "postgres", "initdb");

        Server() {
            try {
                if (ROOT) {
                    Files.setOwner(
                            folder,
                            folder.getFileSystem()
                                    .getUserPrincipalLookupService()
                                    .lookupPrincipalByName("nobody"));
                }
                ServerPrograms.run(
                        asUser("initdb", "-U", "owner", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
                                .directory(folder.toFile()));
                Files.writeString(
                        folder.resolve("data/pg_hba.conf"),
                        "host all owner 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n");
                Files.writeString(folder.resolve("data/postgresql.conf"), "fsync = off\n", StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            start();
            administer("", "CREATE USER " + USER + " PASSWORD '" + PASSWORD + "' IN ROLE pg_read_all_data");
        }

        @Override
        ProcessBuilder command() {
            return asUser("postgres", "-h", "127.0.0.1", "-p", String.valueOf(port), "-k", "", "--max_connections=200");
        }

        /** PostgreSQL refuses to run as root. */
        private ProcessBuilder asUser(String program, String... options) {
            List<String> words = new ArrayList<>();
            if (ROOT) {
                words.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
            }
            words.addAll(List.of(
                    programs.path(program).toString(),
                    "-D",
                    folder.resolve("data").toString()));
            words.addAll(List.of(options));
            return programs.command(words);
        }

        @Override
        String stopSignal() {
            return "INT";
        }

        @Override
        String adminUrl(String database) {
            return "jdbc:postgresql://127.0.0.1:" + port + "/" + (database.isEmpty() ? "postgres" : database)
                    + "?user=owner";
        }
    }
}
