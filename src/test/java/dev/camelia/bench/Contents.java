package dev.camelia.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.local.store.RecordDigest;
import dev.camelia.testing.Algolia;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;

/** A set of records, known by their number and a digest that ignores their order and that of their keys. */
public record Contents(long records, long digest) {
    public static final Contents NONE = new Contents(0, 0);

    public static Contents of(Algolia algolia, String index) {
        JsonNode answer = algolia.digest(index);
        return new Contents(
                answer.path("records").asLong(),
                HexFormat.fromHexDigitsToLong(answer.path("digest").asText()));
    }

    /** The records of an NDJSON file, such as one that {@code camelia preview} wrote. */
    public static Contents of(Path ndjson) throws IOException {
        try (Stream<String> lines = Files.lines(ndjson)) {
            return lines.map(NONE::with).reduce(NONE, Contents::plus);
        }
    }

    public Contents with(String record) {
        return plus(new Contents(1, RecordDigest.of(record.getBytes(UTF_8))));
    }

    public Contents without(String record) {
        return plus(new Contents(-1, -RecordDigest.of(record.getBytes(UTF_8))));
    }

    private Contents plus(Contents other) {
        return new Contents(records + other.records, digest + other.digest);
    }
}
