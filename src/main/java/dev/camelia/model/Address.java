package dev.camelia.model;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Where an entry lies in the mirror.
 *
 * @param kind one of a few fixed words, such as {@code price}
 * @param key what builds look it up by, such as a product id
 * @param part tells entries with one key apart, such as the price book; often empty
 */
public record Address(String kind, String key, String part) {
    public static final int MAX_BYTES = 1024;

    /** Whether text can be a key or a part: both databases must be able to index it. */
    public static boolean storable(String text) {
        return text.indexOf(0) < 0
                && (text.length() <= MAX_BYTES / 3 || text.getBytes(UTF_8).length <= MAX_BYTES)
                && hasWholeCharacters(text);
    }

    static boolean hasWholeCharacters(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }
}
