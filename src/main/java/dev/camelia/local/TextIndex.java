package dev.camelia.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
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
    /** Told of a document that has a word, with the word's first position in an attribute that counts. */
    interface Occurrence {
        void at(int document, int position);
    }

    private static final String FIELD = "words";

    private final List<String> attributes;
    private final IndexWriter writer;
    private @Nullable DirectoryReader reader;
    private @Nullable Terms terms;
    private int documents;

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
        try (WordStream words = new WordStream()) {
            for (; documents < all.size(); documents++) {
                words.load(all.get(documents).tree(), attributes);
                writer.addDocument(List.of(new TextField(FIELD, words)));
            }
            if (reader != null) {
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

    /** @param counts by attribute: whether the word may be found there */
    void find(String word, boolean[] counts, Occurrence found) {
        try {
            TermsEnum all = terms == null ? null : terms.iterator();
            if (all == null || !all.seekExact(new BytesRef(word))) {
                return;
            }
            PostingsEnum postings = all.postings(null, PostingsEnum.POSITIONS);
            while (postings.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
                for (int left = postings.freq(); left > 0; left--) {
                    int position = postings.nextPosition();
                    if (counts[position / WordStream.POSITIONS_AN_ATTRIBUTE]) {
                        found.at(postings.docID(), position);
                        break;
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
