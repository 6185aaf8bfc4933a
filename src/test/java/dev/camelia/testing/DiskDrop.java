package dev.camelia.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.util.FileSystemUtils;

/** A local folder, which servers that serve one extend. Each file is a second newer than the one before. */
public class DiskDrop implements Drop {
    final Path folder;
    final AtomicInteger downloads = new AtomicInteger();
    private Instant time = Instant.now().minusSeconds(600);

    public DiskDrop(Path folder) {
        this.folder = folder;
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String place() {
        return "'" + folder + "'";
    }

    @Override
    public void put(String name, byte[] content) {
        time = time.plusSeconds(1);
        try {
            Path upload = Files.write(folder.resolveSibling(folder.getFileName() + ".upload"), content);
            Files.move(
                    Files.setLastModifiedTime(upload, FileTime.from(time)),
                    folder.resolve(name),
                    StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void remove(String name) {
        FileSystemUtils.deleteRecursively(folder.resolve(name).toFile());
    }

    @Override
    public void vanish() {
        FileSystemUtils.deleteRecursively(folder.toFile());
    }

    @Override
    public int downloads() {
        return downloads.get();
    }

    @Override
    public void close() {}
}
