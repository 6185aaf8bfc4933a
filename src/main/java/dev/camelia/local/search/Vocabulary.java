package dev.camelia.local.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The indexed words in order. Words that begin alike are neighbours, so a search for typos can pass them together. */
final class Vocabulary {
    /**
     * A word that may be meant.
     *
     * @param length how many of its characters stand for what was typed
     */
    record Near(int number, String word, int edits, int length) {}

    private final String[] words;

    /** All words in a row, which is much quicker to walk than the strings, and where each begins. */
    private final char[] letters;

    private final int[] starts;

    /** By word: how many characters it shares with the one before. */
    private final int[] shared;

    /** By word: the next one that shares fewer. */
    private final int[] nextBranch;

    private final int longest;

    Vocabulary(List<String> distinct) {
        words = distinct.stream().sorted().toArray(String[]::new);
        letters = String.join("", words).toCharArray();
        starts = new int[words.length + 1];
        for (int i = 0; i < words.length; i++) {
            starts[i + 1] = starts[i] + words[i].length();
        }
        longest = distinct.stream().mapToInt(String::length).max().orElse(0);
        shared = new int[words.length];
        nextBranch = new int[words.length];
        for (int i = words.length - 1; i > 0; i--) {
            shared[i] = Arrays.mismatch(letters, starts[i - 1], starts[i], letters, starts[i], starts[i + 1]);
            nextBranch[i] = pastBranch(i, shared[i]);
        }
    }

    int size() {
        return words.length;
    }

    Optional<Near> exactly(String word) {
        int number = Arrays.binarySearch(words, word);
        return number < 0 ? Optional.empty() : Optional.of(new Near(number, word, 0, word.length()));
    }

    /** The first word after this one that does not begin with its first characters. */
    private int pastBranch(int word, int characters) {
        int next = word + 1;
        while (next < words.length && shared[next] >= characters) {
            next = nextBranch[next];
        }
        return next;
    }

    /** The words within so many edits of this one, or of whose beginning that holds. A swap is one edit. */
    List<Near> near(String typed, int edits, boolean asPrefix) {
        char[] wanted = typed.toCharArray();
        // Row d holds the distances of a word's first d characters from each beginning of what was typed.
        int[][] rows = new int[Math.min(longest, wanted.length + edits + 1) + 1][wanted.length + 1];
        Arrays.setAll(rows[0], i -> i);
        List<Near> found = new ArrayList<>();
        for (int i = 0, next; i < words.length; i = next) {
            int depth = shared[i];
            boolean hopeless = false;
            while (!hopeless && depth < starts[i + 1] - starts[i]) {
                hopeless = fill(rows, ++depth, starts[i], wanted) > edits;
            }
            next = hopeless ? pastBranch(i, depth) : i + 1;
            int length = depth;
            for (int shorter = depth - 1; asPrefix && shorter >= Math.max(1, wanted.length - edits); shorter--) {
                length = rows[shorter][wanted.length] < rows[length][wanted.length] ? shorter : length;
            }
            int distance = rows[length][wanted.length];
            for (int alike = i; distance <= edits && alike < next; alike++) {
                found.add(new Near(alike, words[alike], distance, length));
            }
        }
        return found;
    }

    /** Works out one row, and gives its least distance. */
    private int fill(int[][] rows, int depth, int start, char[] wanted) {
        int[] above = rows[depth - 1];
        int[] row = rows[depth];
        char last = letters[start + depth - 1];
        int before = depth > 1 ? letters[start + depth - 2] : -1;
        row[0] = depth;
        int least = depth;
        for (int j = 1; j < row.length; j++) {
            int distance = Math.min(above[j - 1] + (last == wanted[j - 1] ? 0 : 1), Math.min(above[j], row[j - 1]) + 1);
            if (j > 1 && last == wanted[j - 2] && before == wanted[j - 1]) {
                distance = Math.min(distance, rows[depth - 2][j - 2] + 1);
            }
            row[j] = distance;
            least = Math.min(least, distance);
        }
        return least;
    }
}
