package dev.camelia.inbox;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** The hash of a file's bytes, by which its consumed mark knows it. It is taken beside the reading. */
final class Digest implements AutoCloseable {
    private final HashStream128 hash = Hashing.xxh3_128().hashStream();
    private final Behind reader = new Behind();
    private final InputStream in;

    Digest(Path file) throws IOException {
        in = Files.newInputStream(file);
        reader.queue(() -> {
            byte[] buffer = new byte[1 << 18];
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                hash.putBytes(buffer, 0, length);
            }
        });
    }

    String await() throws IOException {
        reader.awaitFiles();
        return HexFormat.of().formatHex(hash.get().toByteArray());
    }

    @Override
    public void close() throws IOException {
        in.close();
        reader.close();
    }
}
