package dev.camelia.shape;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Cuts text to a number of bytes as Algolia counts them: UTF-8, with JSON's escapes and without the quotes. A cut falls
 * between words if that keeps at least half of the piece, and otherwise between whole characters, as Chinese needs.
 */
public final class Splitter {
    /** The most that one code point can take, which is an escaped control character. */
    public static final int MIN_BYTES = 6;

    private Splitter() {}

    /** The pieces in order, none empty. Only white space at the cuts and the ends is lost. */
    public static List<String> split(String text, int maxBytes) {
        List<String> pieces = new ArrayList<>();
        for (int start = skipSpace(text, 0); start < text.length(); ) {
            int end = cut(text, start, maxBytes);
            pieces.add(text.substring(start, end).stripTrailing());
            start = skipSpace(text, end);
        }
        return pieces;
    }

    /** As much of the start as fits, which may be nothing. */
    public static String head(String text, int maxBytes) {
        return maxBytes < MIN_BYTES
                ? ""
                : text.substring(0, cut(text, 0, maxBytes)).stripTrailing();
    }

    private static int cut(String text, int start, int maxBytes) {
        if (maxBytes < MIN_BYTES) {
            throw new IllegalArgumentException("no character is sure to fit in " + maxBytes + " bytes");
        }
        int end = start;
        for (int room = maxBytes; end < text.length(); ) {
            int codePoint = text.codePointAt(end);
            room -= bytes(codePoint);
            if (room < 0) {
                return boundary(text, start, end);
            }
            end += Character.charCount(codePoint);
        }
        return end;
    }

    private static int boundary(String text, int start, int limit) {
        for (int at = limit; at > start + (limit - start) / 2; at--) {
            if (Character.isWhitespace(text.charAt(at))) {
                return at;
            }
        }
        BreakIterator characters = BreakIterator.getCharacterInstance(Locale.ROOT);
        characters.setText(text.substring(start, text.offsetByCodePoints(limit, 1)));
        int whole = characters.preceding(limit - start + 1);
        return whole > 0 ? start + whole : limit;
    }

    private static int bytes(int codePoint) {
        if (codePoint < 0x80) {
            return "\"\\\b\f\n\r\t".indexOf(codePoint) >= 0 ? 2 : codePoint < 0x20 ? MIN_BYTES : 1;
        }
        if (codePoint > 0xFFFF) {
            return 4;
        }
        return codePoint < 0x800 ? 2 : Character.isSurrogate((char) codePoint) ? MIN_BYTES : 3;
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
