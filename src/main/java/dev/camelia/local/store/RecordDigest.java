package dev.camelia.local.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.camelia.local.http.JsonScanner;
import java.math.BigDecimal;

/**
 * A hash of a record's content, whatever its key order, spacing and spelling of numbers. The digest of an index is the
 * sum over its records, so whoever knows what an index should hold can check it without reading it back.
 */
public final class RecordDigest {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private static final int DIGITS_IN_A_LONG = 18;

    private final byte[] bytes;
    private final JsonScanner json;

    private RecordDigest(byte[] bytes) {
        this.bytes = bytes;
        json = new JsonScanner(bytes);
    }

    public static long of(byte[] json) {
        return new RecordDigest(json).value();
    }

    private long value() {
        int first = json.peek();
        long hash = 0;
        if (first == '{') {
            for (boolean more = json.enter(); more; more = json.more('}')) {
                json.name();
                hash += HASHER.hashLongLongToLong(token(), value());
            }
        } else if (first == '[') {
            hash = 1;
            for (boolean more = json.enter(); more; more = json.more(']')) {
                hash = HASHER.hashLongLongToLong(hash, value());
            }
        } else {
            json.skip();
            hash = first == '"' ? token() : first > '9' ? ~token() : number();
        }
        return hash;
    }

    private long token() {
        return json.escaped()
                ? HASHER.hashBytesToLong(json.text().getBytes(UTF_8))
                : HASHER.hashBytesToLong(bytes, json.from(), json.to() - json.from());
    }

    private long number() {
        BigDecimal number = new BigDecimal(json.text()).stripTrailingZeros();
        return number.precision() > DIGITS_IN_A_LONG
                ? ~HASHER.hashCharsToLong(number.toString())
                : ~HASHER.hashLongIntToLong(
                        number.scaleByPowerOfTen(number.scale()).longValue(), number.scale());
    }
}
