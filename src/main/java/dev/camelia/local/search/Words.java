package dev.camelia.local.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Cuts text into the words that searches match: runs of letters and digits, without case or accents. */
final class Words {
    /** A word, and where it stands in the original text. */
    record Word(String text, int start, int end) {}

    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");
    private static final int LONGEST = 100;

    private Words() {}

    static List<Word> in(String text) {
        List<Word> words = new ArrayList<>();
        int start = 0;
        boolean plain = true;
        for (int at = 0, next; at <= text.length(); at = next) {
            int c = at < text.length() ? text.codePointAt(at) : ' ';
            next = at + Character.charCount(c);
            boolean alone = standsAlone(c);
            if (!alone && (Character.isLetterOrDigit(c) || (c >= 0x300 && isMark(c)))) {
                plain &= c < 0x80;
                continue;
            }
            if (at > start) {
                words.add(word(text, start, at, plain));
            }
            if (alone) {
                words.add(word(text, at, next, false));
            }
            start = next;
            plain = true;
        }
        return words;
    }

    static List<String> of(String text) {
        return in(text).stream().map(Word::text).toList();
    }

    private static Word word(String text, int start, int end, boolean plain) {
        String word = text.substring(start, Math.min(end, start + LONGEST));
        if (!plain) {
            word = ACCENTS.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                    .replaceAll("")
                    .replace("ß", "ss");
        }
        return new Word(word.toLowerCase(Locale.ROOT), start, end);
    }

    // Chinese and Japanese have no spaces, so each of their characters counts as a word.
    private static boolean standsAlone(int c) {
        return c >= 0x3040 && (c <= 0x30ff || Character.isIdeographic(c)) && Character.isLetter(c);
    }

    private static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
