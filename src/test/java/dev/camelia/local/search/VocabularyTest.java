package dev.camelia.local.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.Operations;
import org.junit.jupiter.api.Test;

class VocabularyTest {
    @Test
    void findsTheWordsThatLucenesAutomataAccept() {
        Random random = new Random(1);
        List<String> words = Stream.generate(() -> word(random, 1))
                .limit(2000)
                .distinct()
                .sorted()
                .toList();
        Vocabulary vocabulary = new Vocabulary(words);
        for (int i = 0; i < 120; i++) {
            String typed = word(random, 3);
            int edits = i % 3;
            boolean asPrefix = i % 2 == 0;
            Automaton whole = new LevenshteinAutomata(typed, true).toAutomaton(edits);
            CharacterRunAutomaton expected = new CharacterRunAutomaton(Operations.determinize(
                    asPrefix ? Operations.concatenate(whole, Automata.makeAnyString()) : whole, Integer.MAX_VALUE));

            assertThat(vocabulary.near(typed, edits, asPrefix).stream()
                            .map(Vocabulary.Near::word)
                            .toList())
                    .as("%s within %d", typed, edits)
                    .isEqualTo(words.stream().filter(expected::run).toList());
        }
    }

    private static String word(Random random, int shortest) {
        return random.ints(shortest + random.nextInt(6), 'a', 'e')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }
}
