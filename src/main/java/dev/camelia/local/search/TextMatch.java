package dev.camelia.local.search;

import dev.camelia.local.store.Index;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** How each word of a query matches each document, and what that means for ranking and highlighting. */
final class TextMatch {
    /** An indexed word that stands for a query word, and how many of its characters do. */
    record Spelling(String queryWord, int length) {}

    // A word's match in a document is packed so that the better one is the greater, and zero is none.
    private static final int TYPOS = 26;
    private static final int WORST = 1 << 30;

    private final Query query;
    private final List<String> words;
    private final List<int[]> matches = new ArrayList<>();
    private final Map<String, List<Spelling>> spellings = new HashMap<>();
    private final Searchable searchable;
    private final int size;

    TextMatch(Query query, Index index, Corpus corpus) {
        this.query = query;
        words = Words.of(query.text());
        searchable = new Searchable(query);
        size = corpus.size();
        if (words.isEmpty()) {
            return;
        }
        TextIndex text = corpus.textIndex(searchable.paths());
        Index source = index.primary().filter(primary -> index.virtual()).orElse(index);
        List<List<Synonyms.Alternative>> alternatives = Synonyms.of(
                words,
                query.flag("synonyms", true) ? source.synonyms().values() : List.of(),
                query.get("ignorePlurals").asBoolean()
                        || !query.get("ignorePlurals").isEmpty());
        for (int i = 0; i < words.size(); i++) {
            int[] best = direct(text, words.get(i), isPrefix(i));
            for (Synonyms.Alternative alternative : alternatives.get(i)) {
                addAlternative(text, words.get(i), alternative, best);
            }
            matches.add(best);
        }
    }

    private boolean isPrefix(int word) {
        return switch (query.get("queryType").asText()) {
            case "prefixAll" -> true;
            case "prefixNone" -> false;
            default -> word == words.size() - 1 && !query.text().endsWith(" ");
        };
    }

    private int allowedTypos(String word) {
        if (query.get("typoTolerance").asText().equals("false")
                || query.texts("disableTypoToleranceOnWords").stream().anyMatch(word::equalsIgnoreCase)
                || (!query.flag("allowTyposOnNumericTokens", true)
                        && word.chars().allMatch(Character::isDigit))) {
            return 0;
        }
        return word.length() >= query.get("minWordSizefor2Typos").asInt()
                ? 2
                : word.length() >= query.get("minWordSizefor1Typo").asInt() ? 1 : 0;
    }

    private int[] direct(TextIndex text, String word, boolean asPrefix) {
        int[] best = new int[size];
        Set<String> seen = new HashSet<>();
        for (int edits = 0; edits <= allowedTypos(word); edits++) {
            for (String found : text.near(word, edits, asPrefix)) {
                if (seen.add(found)) {
                    // People seldom get the first letter wrong, so Algolia counts that twice.
                    int typos = edits > 0 && found.charAt(0) != word.charAt(0) ? edits + 1 : edits;
                    boolean nearlyWhole = found.length() <= word.length() + edits;
                    add(text, found, new Spelling(word, nearlyWhole ? found.length() : word.length()), typos, best);
                }
            }
        }
        return best;
    }

    private void add(TextIndex text, String found, Spelling spelling, int typos, int[] best) {
        spellings.computeIfAbsent(found, none -> new ArrayList<>()).add(spelling);
        int cost = (typos << TYPOS) | (typos == 0 && spelling.length() == found.length() ? 0 : 1);
        TextIndex.Places places = text.find(found, searchable.counting(typos > 0));
        int[] documents = places.documents();
        int[] positions = places.positions();
        for (int i = 0; i < documents.length; i++) {
            best[documents[i]] = Math.max(best[documents[i]], WORST - (cost | (positions[i] << 1)));
        }
    }

    private void addAlternative(TextIndex text, String word, Synonyms.Alternative alternative, int[] best) {
        if (alternative.words().size() == 1) {
            String only = alternative.words().get(0);
            add(text, only, new Spelling(word, only.length()), alternative.typos(), best);
            return;
        }
        int[] worst = new int[size];
        Arrays.fill(worst, WORST);
        for (String part : alternative.words()) {
            int[] found = new int[size];
            add(text, part, new Spelling(word, part.length()), alternative.typos(), found);
            Arrays.setAll(worst, document -> Math.min(worst[document], found[document]));
        }
        Arrays.setAll(best, document -> Math.max(best[document], worst[document]));
    }

    List<String> words() {
        return words;
    }

    Searchable searchable() {
        return searchable;
    }

    List<Spelling> spellingsOf(String word) {
        return spellings.getOrDefault(word, List.of());
    }

    /** The documents that have the query's words and pass the filter, after giving up words if the settings say so. */
    int[] select(int[] among, IntPredicate filter) {
        Set<String> optional = new HashSet<>(Words.of(String.join(" ", query.texts("optionalWords"))));
        int[] found = select(among, filter, optional);
        String relaxing = query.get("removeWordsIfNoResults").asText();
        for (int given = 1; found.length == 0 && given < words.size() && !relaxing.equals("none"); given++) {
            optional.addAll(
                    switch (relaxing) {
                        case "lastWords" -> words.subList(words.size() - given, words.size());
                        case "firstWords" -> words.subList(0, given);
                        default -> words;
                    });
            found = select(among, filter, optional);
        }
        String tolerance = query.get("typoTolerance").asText();
        if (tolerance.equals("min") || tolerance.equals("strict")) {
            int most = Arrays.stream(found).map(this::typos).min().orElse(0) + (tolerance.equals("min") ? 0 : 1);
            return Arrays.stream(found)
                    .filter(document -> typos(document) <= most)
                    .toArray();
        }
        return found;
    }

    private int[] select(int[] among, IntPredicate filter, Set<String> optional) {
        int[] found = among;
        for (int i = 0; i < words.size(); i++) {
            int[] match = matches.get(i);
            found = optional.contains(words.get(i)) ? found : Documents.marked(found, match);
        }
        if (!words.isEmpty() && optional.containsAll(words)) {
            found = Documents.where(found, document -> missing(document) < words.size());
        }
        return Documents.where(found, filter);
    }

    int missing(int document) {
        int missing = 0;
        for (int[] match : matches) {
            missing += match[document] == 0 ? 1 : 0;
        }
        return missing;
    }

    int typos(int document) {
        int typos = 0;
        for (int[] match : matches) {
            typos += match[document] == 0 ? 0 : (WORST - match[document]) >> TYPOS;
        }
        return typos;
    }

    int inexact(int document) {
        int inexact = 0;
        for (int[] match : matches) {
            inexact += match[document] == 0 ? 1 : match[document] & 1;
        }
        return inexact;
    }

    int distance(int document) {
        int distance = 0;
        for (int i = 1; i < matches.size(); i++) {
            int before = matches.get(i - 1)[document];
            int after = matches.get(i)[document];
            int gap = position(after) - position(before);
            distance += before == 0 || after == 0 ? WordStream.FAR : Math.min(WordStream.FAR, gap > 0 ? gap : 1 - gap);
        }
        return distance;
    }

    int attribute(int document) {
        int best = Integer.MAX_VALUE;
        for (int[] match : matches) {
            best = match[document] == 0 ? best : Math.min(best, searchable.rank(position(match[document])));
        }
        return best;
    }

    private static int position(int match) {
        return ((WORST - match) & ((1 << TYPOS) - 1)) >> 1;
    }
}
