package dev.camelia.local.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Walks over JSON in UTF-8 and checks its syntax, decoding nothing unasked. It takes text eight bytes at a time, at a
 * fraction of a general parser's cost: the stand-in shares the processor with whatever is measured against it.
 */
public final class JsonScanner {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final int MAX_DEPTH = 500;
    private static final int MAX_NUMBER_LENGTH = 500;

    private final byte[] json;
    private int at;
    private int depth;
    private int from;
    private int to;
    private boolean escaped;

    public JsonScanner(byte[] json) {
        this.json = json;
    }

    /** The first byte of what comes next, or 0 at the end. */
    public int peek() {
        int next = current();
        while (next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t')) {
            at++;
            next = current();
        }
        return next;
    }

    public int position() {
        return at;
    }

    /** Steps into the object or list that comes next, and tells whether anything is in it. */
    public boolean enter() {
        int closing = peek() == '{' ? '}' : ']';
        at++;
        require(++depth <= MAX_DEPTH, "fewer levels");
        return peek() != closing || more(closing);
    }

    /** After a member or item: tells whether another follows, and otherwise steps out. */
    public boolean more(int closing) {
        if (peek() == ',') {
            at++;
            return true;
        }
        require(take(closing), "a comma or a closing bracket");
        depth--;
        return false;
    }

    /** Passes a member's name, which becomes the token. */
    public void name() {
        require(peek() == '"', "a name in quotes");
        string();
        peek();
        require(take(':'), "a colon");
    }

    /** Passes a value. One that is no object or list becomes the token. */
    public void skip() {
        int first = peek();
        if (first == '{' || first == '[') {
            for (boolean more = enter(); more; more = more(first == '{' ? '}' : ']')) {
                if (first == '{') {
                    name();
                }
                skip();
            }
        } else if (first == '"') {
            string();
        } else {
            from = at;
            escaped = false;
            switch (first) {
                case 't' -> literal("true");
                case 'f' -> literal("false");
                case 'n' -> literal("null");
                default -> number();
            }
            to = at;
        }
    }

    public void end() {
        peek();
        require(at == json.length, "nothing more");
    }

    /** Where the token starts, without its quote. */
    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    /** Whether the token's bytes differ from those of its text. */
    public boolean escaped() {
        return escaped;
    }

    public String text() {
        return escaped
                ? Trees.parse(Arrays.copyOfRange(json, from - 1, to + 1)).asText()
                : new String(json, from, to - from, UTF_8);
    }

    public boolean is(String ascii) {
        if (escaped) {
            return text().equals(ascii);
        }
        boolean same = to - from == ascii.length();
        for (int i = 0; same && i < ascii.length(); i++) {
            same = json[from + i] == ascii.charAt(i);
        }
        return same;
    }

    private void string() {
        from = ++at;
        escaped = false;
        for (at = pastPlainText(at); !take('"'); at = pastPlainText(at)) {
            character();
        }
        to = at - 1;
    }

    /** The next quote, backslash, control character or byte beyond ASCII; or some place in the last eight bytes. */
    private int pastPlainText(int start) {
        int i = start;
        for (; i <= json.length - Long.BYTES; i += Long.BYTES) {
            long word = (long) LONGS.get(json, i);
            // A subtraction sets the top bit of the first byte that is below what is taken from it.
            long stops = (word
                            | (word - EACH_BYTE * ' ')
                            | ((word ^ (EACH_BYTE * '"')) - EACH_BYTE)
                            | ((word ^ (EACH_BYTE * '\\')) - EACH_BYTE))
                    & (EACH_BYTE << 7);
            if (stops != 0) {
                return i + (Long.numberOfTrailingZeros(stops) >>> 3);
            }
        }
        return i;
    }

    private void character() {
        int first = current();
        require(first >= ' ', "a closing quote");
        at++;
        if (first == '\\') {
            escaped = true;
            if (take('u')) {
                for (int i = 0; i < 4; i++, at++) {
                    require(Character.digit(current(), 16) >= 0, "a hexadecimal digit");
                }
            } else {
                require("\"\\/bfnrt".indexOf(current()) >= 0, "an escape");
                at++;
            }
        } else if (first >= 0x80) {
            require(first >= 0xc2 && first <= 0xf4, "UTF-8");
            for (int left = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3; left > 0; left--, at++) {
                require((current() & 0xc0) == 0x80, "UTF-8");
            }
        }
    }

    private void literal(String word) {
        for (int i = 0; i < word.length(); i++) {
            require(take(word.charAt(i)), word);
        }
    }

    private void number() {
        take('-');
        if (!take('0')) {
            digits();
        }
        if (take('.')) {
            digits();
        }
        if (take('e') || take('E')) {
            if (!take('+')) {
                take('-');
            }
            digits();
        }
        require(at - from <= MAX_NUMBER_LENGTH, "a shorter number");
    }

    private void digits() {
        int start = at;
        while (current() >= '0' && current() <= '9') {
            at++;
        }
        require(at > start, "a value");
    }

    private int current() {
        return at < json.length ? json[at] & 0xff : 0;
    }

    private boolean take(int expected) {
        if (current() != expected) {
            return false;
        }
        at++;
        return true;
    }

    private void require(boolean sound, String expected) {
        if (!sound) {
            throw ApiError.badRequest("Invalid JSON: expecting " + expected + " at byte " + at);
        }
    }
}
