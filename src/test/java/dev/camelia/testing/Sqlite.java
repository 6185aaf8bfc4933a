package dev.camelia.testing;

import dev.camelia.jdbc.Login;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** A fresh SQLite file, to be read as a source. */
public final class Sqlite extends TestDatabase {
    private final Path folder;

    private Sqlite(Path folder) {
        this.folder = folder;
        execute("PRAGMA journal_mode = WAL");
    }

    public static Sqlite fresh() {
        try {
            return new Sqlite(Files.createTempDirectory("camelia-db"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String url() {
        return "jdbc:sqlite:" + folder.resolve("shop.db");
    }

    @Override
    public String ownerUrl() {
        return url() + "?synchronous=OFF&busy_timeout=10000";
    }

    @Override
    public Login login() {
        return new Login(url());
    }

    @Override
    public void close() {
        super.close();
        FileSystemUtils.deleteRecursively(folder.toFile());
    }
}
