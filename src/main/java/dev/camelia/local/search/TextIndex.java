package dev.camelia.local.search;

import dev.camelia.local.store.StoredRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.Operations;
import org.jspecify.annotations.Nullable;

/** The searchable words of a corpus, in Lucene. It lives on the heap, so dropping it frees it. */
final class TextIndex {
    /** The documents that have a word, each with the word's first position in an attribute that counts. */
    record Places(int[] documents, int[] positions) {}

    private record Lookup(String word, BitSet attributes) {}

    private record Neighbourhood(String word, int typos, boolean asPrefix) {}

    private static final String FIELD = "words";
    private static final Places NOWHERE = new Places(new int[0], new int[0]);
    /** An eighth of the heap. */
    private static final long REMEMBERED_NUMBERS = Runtime.getRuntime().maxMemory() / 8 / Integer.BYTES;

    private static final int COST_OF_AN_ENTRY = 50;

    private final List<String> attributes;
    private final IndexWriter writer;
    private @Nullable DirectoryReader reader;
    private @Nullable Terms terms;
    private int documents;
    // Decoding postings and compiling automata is most of a search, and shoppers type the same words again and again.
    private final Map<Lookup, Places> places = new HashMap<>();
    private final Map<Neighbourhood, List<String>> neighbours = new HashMap<>();
    private long remembered;

    TextIndex(List<String> attributes) {
        this.attributes = attributes;
        try {
            // Merging only neighbours, and deleting nothing, keeps Lucene's document numbers equal to the corpus's.
            writer = new IndexWriter(
                    new ByteBuffersDirectory(),
                    new IndexWriterConfig()
                            .setMergePolicy(new LogDocMergePolicy())
                            .setMergeScheduler(new SerialMergeScheduler())
                            .setRAMBufferSizeMB(64));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void catchUp(List<StoredRecord> all) {
        if (documents == all.size()) {
            return;
        }
        forget();
        try (WordStream words = new WordStream()) {
            for (; documents < all.size(); documents++) {
                words.load(all.get(documents).tree(), attributes);
                writer.addDocument(List.of(new TextField(FIELD, words)));
            }
            if (reader == null) {
                writer.forceMerge(1);
            } else {
                reader.close();
            }
            reader = DirectoryReader.open(writer);
            terms = MultiTerms.getTerms(reader, FIELD);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The indexed words within so many typos of this one, or of whose beginning that holds. */
    List<String> near(String word, int typos, boolean asPrefix) {
        return recall(
                neighbours,
                new Neighbourhood(word, typos, asPrefix),
                () -> expand(word, typos, asPrefix),
                found -> found.size() * 16);
    }

    /** @param attributes those in which the word counts */
    Places find(String word, BitSet attributes) {
        return recall(
                places,
                new Lookup(word, attributes),
                () -> decode(word, attributes),
                found -> found.documents().length * 2);
    }

    private <K, V> V recall(Map<K, V> memory, K key, Supplier<V> work, ToIntFunction<V> numbers) {
        if (remembered > REMEMBERED_NUMBERS) {
            forget();
        }
        return memory.computeIfAbsent(key, unknown -> {
            V value = work.get();
            remembered += COST_OF_AN_ENTRY + numbers.applyAsInt(value);
            return value;
        });
    }

    private void forget() {
        places.clear();
        neighbours.clear();
        remembered = 0;
    }

    private List<String> expand(String word, int typos, boolean asPrefix) {
        if (typos == 0 && !asPrefix) {
            return List.of(word);
        }
        Automaton automaton =
                typos == 0 ? Automata.makeString(word) : new LevenshteinAutomata(word, true).toAutomaton(typos);
        if (asPrefix) {
            automaton = Operations.determinize(
                    Operations.concatenate(automaton, Automata.makeAnyString()), Integer.MAX_VALUE);
        }
        List<String> found = new ArrayList<>();
        try {
            TermsEnum matching = terms == null
                    ? TermsEnum.EMPTY
                    : new CompiledAutomaton(automaton, !asPrefix, false).getTermsEnum(terms);
            for (BytesRef term = matching.next(); term != null; term = matching.next()) {
                found.add(term.utf8ToString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found;
    }

    private Places decode(String word, BitSet counting) {
        try {
            TermsEnum all = terms == null ? null : terms.iterator();
            if (all == null || !all.seekExact(new BytesRef(word))) {
                return NOWHERE;
            }
            int[] found = new int[all.docFreq()];
            int[] positions = new int[found.length];
            int count = 0;
            PostingsEnum postings = all.postings(null, PostingsEnum.POSITIONS);
            while (postings.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
                for (int left = postings.freq(); left > 0; left--) {
                    int position = postings.nextPosition();
                    if (counting.get(position / WordStream.POSITIONS_AN_ATTRIBUTE)) {
                        found[count] = postings.docID();
                        positions[count++] = position;
                        break;
                    }
                }
            }
            return new Places(Arrays.copyOf(found, count), Arrays.copyOf(positions, count));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
