package dev.camelia.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A fresh database on a real MariaDB: {@code @AutoClose MariaDb shop = MariaDb.fresh()}. With
 * {@code -Dcamelia.test.mysqld=/path/to/mysqld} it is on that MySQL instead.
 */
public final class MariaDb extends ServedDatabase {
    public static final Optional<Path> MYSQL =
            Optional.ofNullable(System.getProperty("camelia.test.mysqld")).map(Path::of);

    private static DatabaseServer server;

    private MariaDb(DatabaseServer server) {
        super(server);
    }

    public static synchronized MariaDb fresh() {
        if (server == null) {
            server = new Server();
        }
        return new MariaDb(server);
    }

    public static MariaDb loaded(Path dump) {
        MariaDb database = fresh();
        database.load(dump);
        return database;
    }

    /** MySQL lacks MariaDB's tables of numbers, such as {@code seq_1_to_100}, so there they are spelled out. */
    @Override
    public void execute(String... statements) {
        for (String sql : statements) {
            super.execute(
                    MYSQL.isEmpty()
                            ? sql
                            : sql.replaceAll(
                                    "seq_(\\d+)_to_(\\d+)",
                                    "(WITH RECURSIVE s (seq) AS (SELECT $1 UNION ALL SELECT seq + 1 FROM s WHERE seq < $2) SELECT seq FROM s) numbers"));
        }
    }

    @Override
    public String url() {
        return "jdbc:mariadb://127.0.0.1:" + port() + "/" + name();
    }

    @Override
    public void close() {
        drop("");
    }

    private static final class Server extends DatabaseServer {
        private static final String AS_THIS_USER = "--user=" + System.getProperty("user.name");

        Server() {
            try {
                ServerPrograms.run(MYSQL.map(mysqld -> mysql(mysqld, "--initialize-insecure"))
                        .orElseGet(() -> mariaDb(
                                "mariadb-install-db",
                                "--auth-root-authentication-method=normal",
                                "--skip-test-db",
                                "--force")));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            start();
            administer(
                    "",
                    "CREATE USER " + USER + " IDENTIFIED BY '" + PASSWORD + "'",
                    "GRANT SELECT ON `shop%`.* TO " + USER);
        }

        @Override
        ProcessBuilder command() {
            ProcessBuilder command = MYSQL.map(mysqld -> mysql(
                            mysqld,
                            "--mysqlx=OFF",
                            "--skip-log-bin",
                            "--performance-schema=OFF",
                            "--cte-max-recursion-depth=1000000",
                            "--innodb-doublewrite=OFF"))
                    .orElseGet(() -> mariaDb(
                            "mariadbd",
                            AS_THIS_USER,
                            "--innodb-buffer-pool-size=1G",
                            "--innodb-doublewrite=0",
                            "--debug-no-sync"));
            return command.command(Stream.concat(
                            command.command().stream(),
                            Stream.of(
                                    "--bind-address=127.0.0.1",
                                    "--port=" + port,
                                    "--socket=" + folder.resolve("socket"),
                                    "--character-set-server=utf8mb4",
                                    "--max-allowed-packet=256M",
                                    "--innodb-flush-log-at-trx-commit=0",
                                    "--innodb-file-per-table=0"))
                    .toList());
        }

        private ProcessBuilder mysql(Path mysqld, String... options) {
            return new ProcessBuilder(words(mysqld, List.of(AS_THIS_USER), options));
        }

        private ProcessBuilder mariaDb(String program, String... options) {
            ServerPrograms programs = ServerPrograms.get(
                    "mariadb",
                    "mariadb-server-core mariadb-client-core",
                    "mariadbd",
                    "mariadb-install-db",
                    "my_print_defaults");
            try {
                Path base = programs.path("mariadbd").toRealPath().getParent().getParent();
                return programs.command(words(
                        programs.path(program).toRealPath(),
                        List.of("--basedir=" + base, "--skip-name-resolve"),
                        options));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private List<String> words(Path program, List<String> always, String... options) {
            List<String> words = new ArrayList<>(List.of(
                    program.toString(),
                    "--no-defaults",
                    "--datadir=" + folder.resolve("data"),
                    "--tmpdir=" + folder,
                    "--innodb-use-native-aio=0"));
            words.addAll(always);
            words.addAll(List.of(options));
            return words;
        }

        @Override
        String stopSignal() {
            return "TERM";
        }

        @Override
        String adminUrl(String database) {
            return "jdbc:mariadb://127.0.0.1:" + port + "/" + database
                    + "?user=root&allowMultiQueries=true&sessionVariables=time_zone='+00:00'";
        }
    }
}
