package dev.camelia.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** MySQL itself, with its default way of signing in. */
final class MySqlServer extends DatabaseServer {
    private final Path program;

    MySqlServer(Path program) {
        this.program = program;
        try {
            ServerPrograms.run(with("--initialize-insecure"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        start();
        administer(
                "",
                "CREATE USER " + TestDatabase.USER + " IDENTIFIED BY '" + TestDatabase.PASSWORD + "'",
                "GRANT SELECT ON `shop%`.* TO " + TestDatabase.USER);
    }

    @Override
    ProcessBuilder command() {
        return with(
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder.resolve("socket"),
                "--mysqlx=OFF",
                "--character-set-server=utf8mb4",
                "--skip-log-bin",
                "--performance-schema=OFF",
                "--max-allowed-packet=256M",
                "--cte-max-recursion-depth=1000000",
                "--innodb-flush-log-at-trx-commit=0",
                "--innodb-doublewrite=OFF",
                "--innodb-file-per-table=0");
    }

    private ProcessBuilder with(String... options) {
        List<String> words = new ArrayList<>(List.of(
                program.toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--tmpdir=" + folder,
                "--user=" + System.getProperty("user.name"),
                "--innodb-use-native-aio=0"));
        words.addAll(List.of(options));
        return new ProcessBuilder(words);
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
