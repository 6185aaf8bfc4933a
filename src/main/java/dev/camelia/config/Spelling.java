package dev.camelia.config;

import dev.camelia.model.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** Letter case and separators do not count, so {@code appId} leads to {@code app-id}. */
    public static Optional<String> nearest(String typed, Collection<String> known) {
        return known.stream()
                .min(Comparator.comparingInt(name -> distance(typed, name)))
                .filter(name -> distance(typed, name) <= Math.max(2, name.length() / 3));
    }

    /** A sentence that offers the nearest name, or else all of them. */
    public static String advice(String typed, Collection<String> known) {
        return nearest(typed, known)
                .map(name -> "Did you mean " + Text.quote(name) + "?")
                .orElseGet(() -> "Use one of: " + String.join(", ", known) + ".");
    }

    private static int distance(String a, String b) {
        return LevenshteinDistance.getDefaultInstance().apply(bare(a), bare(b));
    }

    private static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
    }
}
