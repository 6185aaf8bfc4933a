package dev.camelia.local.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds what else may stand for the words of a query. */
final class Synonyms {
    /** Words that together stand for a query word, at the price of so many typos. */
    record Alternative(List<String> words, int typos) {}

    private Synonyms() {}

    /** By query word. Where a phrase has a synonym, each of the phrase's words gets it. */
    static List<List<Alternative>> of(List<String> query, Collection<ObjectNode> entries, boolean plurals) {
        List<List<Alternative>> all = Stream.<List<Alternative>>generate(ArrayList::new)
                .limit(query.size())
                .toList();
        for (JsonNode entry : entries) {
            String type = entry.path("type").asText().toLowerCase(Locale.ROOT);
            boolean correction = type.startsWith("altcorrection");
            List<String> outputs = Trees.texts(entry.path(correction ? "corrections" : "synonyms"));
            List<String> inputs =
                    type.equals("synonym") ? outputs : Trees.texts(entry.path(correction ? "word" : "input"));
            int typos = correction ? type.charAt(type.length() - 1) - '0' : 0;
            for (String input : inputs) {
                List<String> phrase = Words.of(input);
                int start = Collections.indexOfSubList(query, phrase);
                for (int i = start; start >= 0 && i < start + phrase.size(); i++) {
                    outputs.stream()
                            .map(Words::of)
                            .filter(words -> !words.isEmpty())
                            .map(words -> new Alternative(words, typos))
                            .forEach(all.get(i)::add);
                }
            }
        }
        for (int i = 0; i < query.size(); i++) {
            String word = query.get(i);
            if (i > 0) {
                // "t shirt" finds "tshirt".
                Alternative joined = new Alternative(List.of(query.get(i - 1) + word), 0);
                all.get(i - 1).add(joined);
                all.get(i).add(joined);
            }
            if (plurals && word.length() > 2) {
                all.get(i)
                        .add(new Alternative(
                                List.of(word.endsWith("s") ? word.substring(0, word.length() - 1) : word + "s"), 0));
            }
        }
        return all;
    }
}
