package dev.camelia.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The 128-bit hash that the ledger keeps of a record. Key order and the spelling of numbers do not count, since
 * Algolia keeps neither. Stored ledgers depend on this exact function.
 */
public record RecordHash(long high, long low) {
    private static final Hasher128 HASHER = Hashing.xxh3_128();

    public static RecordHash of(JsonNode record, Set<String> ignoredFields) {
        HashStream128 stream = HASHER.hashStream();
        putObject(record, ignoredFields, stream);
        var hash = stream.get();
        return new RecordHash(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
    }

    /** Whether two values are the same to Algolia. */
    public static boolean same(JsonNode a, JsonNode b) {
        return of(Json.object().set("", a), Set.of()).equals(of(Json.object().set("", b), Set.of()));
    }

    private static void putObject(JsonNode object, Set<String> ignored, HashStream128 stream) {
        List<Map.Entry<String, JsonNode>> fields = new ArrayList<>(object.properties());
        fields.sort(Map.Entry.comparingByKey());
        stream.putByte((byte) '{');
        for (Map.Entry<String, JsonNode> field : fields) {
            if (!ignored.contains(field.getKey())) {
                putText(field.getKey(), stream);
                put(field.getValue(), stream);
            }
        }
        stream.putByte((byte) '}');
    }

    private static void put(JsonNode value, HashStream128 stream) {
        switch (value.getNodeType()) {
            case OBJECT -> putObject(value, Set.of(), stream);
            case ARRAY -> {
                stream.putByte((byte) '[');
                value.forEach(element -> put(element, stream));
                stream.putByte((byte) ']');
            }
            case NUMBER -> {
                double number = value.doubleValue();
                if (value.canConvertToLong() && (value.isIntegralNumber() || number == Math.rint(number))) {
                    stream.putByte((byte) 'i').putLong(value.longValue());
                } else {
                    stream.putByte((byte) 'd').putDouble(number);
                }
            }
            case BOOLEAN -> stream.putByte((byte) (value.booleanValue() ? 't' : 'f'));
            case NULL, MISSING -> stream.putByte((byte) 'n');
            default -> putText(value.asText(), stream);
        }
    }

    private static void putText(String text, HashStream128 stream) {
        byte[] bytes = text.getBytes(UTF_8);
        stream.putByte((byte) '"').putInt(bytes.length).putBytes(bytes);
    }
}
