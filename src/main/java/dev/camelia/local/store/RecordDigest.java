package dev.camelia.local.store;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.camelia.local.http.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * A hash of a record's content, whatever its key order, spacing and spelling of numbers. The digest of an index is the
 * sum over its records, so whoever knows what an index should hold can check it without reading it back.
 */
public final class RecordDigest {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private RecordDigest() {}

    public static long of(byte[] json) {
        try (JsonParser parser = Trees.MAPPER.createParser(json)) {
            parser.nextToken();
            return value(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long value(JsonParser parser) throws IOException {
        long hash = 0;
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    long name = HASHER.hashCharsToLong(parser.currentName());
                    parser.nextToken();
                    hash += HASHER.hashLongLongToLong(name, value(parser));
                }
            }
            case START_ARRAY -> {
                hash = 1;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    hash = HASHER.hashLongLongToLong(hash, value(parser));
                }
            }
            case VALUE_STRING -> hash = HASHER.hashCharsToLong(parser.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                hash = ~HASHER.hashCharsToLong(
                        parser.getDecimalValue().stripTrailingZeros().toString());
            default -> hash = ~HASHER.hashCharsToLong(parser.getText());
        }
        return hash;
    }
}
