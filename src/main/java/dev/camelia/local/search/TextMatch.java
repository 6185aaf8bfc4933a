package dev.camelia.local.search;

import dev.camelia.local.store.Index;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.util.FixedBitSet;

/** How each word of a query matches each document, and what that means for ranking and highlighting. */
final class TextMatch {
    /** An indexed word that stands for a query word, and how many of its characters do. */
    record Spelling(String queryWord, int length) {}

    // A word's match in a document is packed so that the better one is the greater, and zero is none.
    private static final int TYPOS = 26;
    private static final int WORST = 1 << 30;

    private final Query query;
    private final List<String> words;

    private final WordMatch[] matches;
    private final Map<String, List<Spelling>> spellings = new HashMap<>();
    private final Searchable searchable;
    private final FixedBitSet allowed;

    /** @param allowed the documents that pass the filters; no other is looked at */
    TextMatch(Query query, Index index, Corpus corpus, FixedBitSet allowed) {
        this.query = query;
        words = Words.of(query.text());
        searchable = new Searchable(query);
        this.allowed = allowed;
        matches = new WordMatch[words.size()];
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
        boolean allNeeded = query.texts("optionalWords").isEmpty()
                && query.get("removeWordsIfNoResults").asText().equals("none");
        for (int i = 0; i < words.size(); i++) {
            matches[i] = new WordMatch(i > 0 && allNeeded ? matches[i - 1].having() : allowed);
            addDirect(text, i);
            for (Synonyms.Alternative alternative : alternatives.get(i)) {
                addAlternative(text, i, alternative);
            }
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

    private void addDirect(TextIndex text, int word) {
        String typed = words.get(word);
        for (Vocabulary.Near found : text.vocabulary().near(typed, allowedTypos(typed), isPrefix(word))) {
            // People seldom get the first letter wrong, so Algolia counts that twice.
            int typos = found.edits() + (found.word().charAt(0) == typed.charAt(0) ? 0 : 1);
            add(text, typed, found, typos, matches[word]);
        }
    }

    private void add(TextIndex text, String typed, Vocabulary.Near found, int typos, WordMatch match) {
        spellings.computeIfAbsent(found.word(), none -> new ArrayList<>(1)).add(new Spelling(typed, found.length()));
        int cost =
                (typos << TYPOS) | (typos == 0 && found.length() == found.word().length() ? 0 : 1);
        text.find(found, searchable.counting(typos > 0))
                .visit(
                        match.candidates(),
                        (document, position) -> match.offer(document, WORST - (cost | (position << 1))));
    }

    /** A phrase matches as well as the worst of its words. */
    private void addAlternative(TextIndex text, int word, Synonyms.Alternative alternative) {
        List<Vocabulary.Near> parts = alternative.words().stream()
                .flatMap(part -> text.vocabulary().exactly(part).stream())
                .toList();
        if (parts.isEmpty() || parts.size() < alternative.words().size()) {
            return;
        }
        List<WordMatch> each = new ArrayList<>();
        FixedBitSet havingAll = allowed;
        for (Vocabulary.Near part : parts) {
            WordMatch match = new WordMatch(havingAll);
            add(text, words.get(word), part, alternative.typos(), match);
            each.add(match);
            havingAll = match.having();
        }
        for (int document : matches[word].candidates().sharedWith(new Slots(havingAll))) {
            matches[word].offer(
                    document,
                    each.stream().mapToInt(match -> match.of(document)).min().orElseThrow());
        }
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

    /** The documents that have the query's words, after giving up words if the settings say so. */
    int[] select() {
        Set<String> optional = new HashSet<>(Words.of(String.join(" ", query.texts("optionalWords"))));
        int[] found = select(optional);
        String relaxing = query.get("removeWordsIfNoResults").asText();
        for (int given = 1; found.length == 0 && given < words.size() && !relaxing.equals("none"); given++) {
            optional.addAll(
                    switch (relaxing) {
                        case "lastWords" -> words.subList(words.size() - given, words.size());
                        case "firstWords" -> words.subList(0, given);
                        default -> words;
                    });
            found = select(optional);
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

    private int[] select(Set<String> optional) {
        FixedBitSet found = allowed.clone();
        FixedBitSet any = new FixedBitSet(allowed.length());
        for (int i = 0; i < words.size(); i++) {
            any.or(matches[i].having());
            if (!optional.contains(words.get(i))) {
                found.and(matches[i].having());
            }
        }
        return Documents.in(!words.isEmpty() && optional.containsAll(words) ? any : found);
    }

    int missing(int document) {
        int missing = 0;
        for (int i = 0; i < matches.length; i++) {
            missing += matches[i].of(document) == 0 ? 1 : 0;
        }
        return missing;
    }

    int typos(int document) {
        int typos = 0;
        for (int i = 0; i < matches.length; i++) {
            int match = matches[i].of(document);
            typos += match == 0 ? 0 : (WORST - match) >> TYPOS;
        }
        return typos;
    }

    int inexact(int document) {
        int inexact = 0;
        for (int i = 0; i < matches.length; i++) {
            int match = matches[i].of(document);
            inexact += match == 0 ? 1 : match & 1;
        }
        return inexact;
    }

    int distance(int document) {
        int distance = 0;
        for (int i = 1; i < matches.length; i++) {
            int before = matches[i - 1].of(document);
            int after = matches[i].of(document);
            int gap = position(after) - position(before);
            distance += before == 0 || after == 0 ? WordStream.FAR : Math.min(WordStream.FAR, gap > 0 ? gap : 1 - gap);
        }
        return distance;
    }

    int attribute(int document) {
        int best = Integer.MAX_VALUE;
        for (int i = 0; i < matches.length; i++) {
            int match = matches[i].of(document);
            best = match == 0 ? best : Math.min(best, searchable.rank(position(match)));
        }
        return best;
    }

    private static int position(int match) {
        return ((WORST - match) & ((1 << TYPOS) - 1)) >> 1;
    }
}
