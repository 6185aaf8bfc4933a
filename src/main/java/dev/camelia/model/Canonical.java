package dev.camelia.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * JSON values in a form that is the same whenever they are the same to Algolia. Each starts with a tag. A text has its
 * length and its UTF-8, a number eight bytes, and an object its names and values in order of name. Stored ledgers depend
 * on this exact form.
 */
final class Canonical {
    static final byte OBJECT = '{';
    static final byte END_OBJECT = '}';
    static final byte LIST = '[';
    static final byte END_LIST = ']';
    static final byte TRUE = 't';
    static final byte FALSE = 'f';
    static final byte NULL = 'n';
    private static final byte TEXT = '"';
    private static final byte WHOLE = 'i';
    private static final byte FRACTION = 'd';
    private static final int TEXT_HEADER = 1 + Integer.BYTES;
    private static final BigDecimal LEAST_WHOLE = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal MOST_WHOLE = BigDecimal.valueOf(Long.MAX_VALUE);

    private ByteBuffer out;

    Canonical(int jsonBytes) {
        out = ByteBuffer.allocate(jsonBytes + jsonBytes / 8 + 64).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Writing more may replace the array. */
    byte[] bytes() {
        return out.array();
    }

    int length() {
        return out.position();
    }

    void tag(byte tag) {
        room(1).put(tag);
    }

    void text(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        text(utf8, 0, utf8.length);
    }

    void text(byte[] utf8, int offset, int length) {
        room(TEXT_HEADER + length).put(TEXT).putInt(length).put(utf8, offset, length);
    }

    void number(JsonParser parser) throws IOException {
        room(1 + Long.BYTES);
        if (parser.isExpectedNumberIntToken() && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            out.put(WHOLE).putLong(parser.getLongValue());
            return;
        }
        String spelling = parser.getText();
        double number = Double.parseDouble(spelling);
        BigDecimal exact = number == Math.rint(number) ? new BigDecimal(spelling) : null;
        if (exact != null && exact.compareTo(LEAST_WHOLE) >= 0 && exact.compareTo(MOST_WHOLE) <= 0) {
            out.put(WHOLE).putLong(exact.longValue());
        } else {
            out.put(FRACTION).putDouble(number);
        }
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(2 * out.capacity() + bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(out.flip());
        }
        return out;
    }

    boolean isEmpty(int at) {
        return switch (out.get(at)) {
            case NULL -> true;
            case TEXT -> out.getInt(at + 1) == 0;
            case LIST -> out.get(at + 1) == END_LIST;
            case OBJECT -> out.get(at + 1) == END_OBJECT;
            default -> false;
        };
    }

    JsonNode decode(int at) {
        return decode(out.duplicate().order(ByteOrder.LITTLE_ENDIAN).position(at));
    }

    private static JsonNode decode(ByteBuffer in) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        byte tag = in.get();
        return switch (tag) {
            case OBJECT -> {
                ObjectNode object = nodes.objectNode();
                while (!ends(in, END_OBJECT)) {
                    object.set(decode(in).textValue(), decode(in));
                }
                yield object;
            }
            case LIST -> {
                ArrayNode list = nodes.arrayNode();
                while (!ends(in, END_LIST)) {
                    list.add(decode(in));
                }
                yield list;
            }
            case TEXT -> {
                byte[] utf8 = new byte[in.getInt()];
                in.get(utf8);
                yield nodes.textNode(new String(utf8, UTF_8));
            }
            case WHOLE -> nodes.numberNode(in.getLong());
            case FRACTION -> nodes.numberNode(in.getDouble());
            case NULL -> nodes.nullNode();
            default -> nodes.booleanNode(tag == TRUE);
        };
    }

    private static boolean ends(ByteBuffer in, byte end) {
        boolean ends = in.get(in.position()) == end;
        in.position(in.position() + (ends ? 1 : 0));
        return ends;
    }
}
