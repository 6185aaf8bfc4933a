package dev.camelia.local.search;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.Trees;
import dev.camelia.local.search.TextMatch.Spelling;
import dev.camelia.local.search.Words.Word;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Marks the query's words in text. Like Algolia it escapes nothing: that is left to whoever puts the text in a page.
 *
 * @param spellings the query words that a word of the text stands for
 */
record Highlighter(Query query, List<String> queryWords, Function<String, List<Spelling>> spellings) {

    ObjectNode highlight(String text) {
        Set<String> matched = new HashSet<>();
        List<Word> all = queryWords.isEmpty() ? List.of() : Words.in(text);
        ObjectNode result = result(mark(text, all, 0, text.length(), matched), matched);
        if (!matched.isEmpty()) {
            result.put("fullyHighlighted", all.stream().allMatch(this::isWhollyMarked));
        }
        ArrayNode words = result.putArray("matchedWords");
        queryWords.stream().filter(matched::contains).forEach(words::add);
        return result;
    }

    private boolean isWhollyMarked(Word word) {
        return spellings.apply(word.text()).stream()
                .anyMatch(spelling -> spelling.length() >= word.text().length());
    }

    /** So many words around the first match. */
    ObjectNode snippet(String text, int length) {
        List<Word> words = Words.in(text);
        int firstMatch = IntStream.range(0, words.size())
                .filter(i -> !spellings.apply(words.get(i).text()).isEmpty())
                .findFirst()
                .orElse(0);
        int from = Math.max(0, Math.min(firstMatch - (length - 1) / 2, words.size() - length));
        int to = Math.min(words.size(), from + length);
        boolean cutBefore = from > 0;
        boolean cutAfter = to < words.size();
        Set<String> matched = new HashSet<>();
        String marked = mark(
                text,
                words.subList(from, to),
                cutBefore ? words.get(from).start() : 0,
                cutAfter ? words.get(to - 1).end() : text.length(),
                matched);
        String ellipsis = query.get("snippetEllipsisText").asText("…");
        return result(((cutBefore ? ellipsis + " " : "") + marked + (cutAfter ? " " + ellipsis : "")).strip(), matched);
    }

    private String mark(String text, List<Word> words, int from, int to, Set<String> matched) {
        StringBuilder marked = new StringBuilder();
        int done = from;
        for (Word word : words) {
            int length = 0;
            for (Spelling spelling : spellings.apply(word.text())) {
                matched.add(spelling.queryWord());
                length = Math.max(length, spelling.length());
            }
            if (length > 0) {
                int end = length >= word.text().length() ? word.end() : Math.min(word.end(), word.start() + length);
                marked.append(text, done, word.start())
                        .append(query.get("highlightPreTag").asText())
                        .append(text, word.start(), end)
                        .append(query.get("highlightPostTag").asText());
                done = end;
            }
        }
        return marked.append(text, done, to).toString();
    }

    private ObjectNode result(String value, Set<String> matched) {
        return Trees.object()
                .put("value", value)
                .put("matchLevel", matched.isEmpty() ? "none" : matched.containsAll(queryWords) ? "full" : "partial");
    }
}
