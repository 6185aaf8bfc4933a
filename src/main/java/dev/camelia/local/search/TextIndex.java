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
import org.jspecify.annotations.Nullable;

/** The searchable words of a corpus, in Lucene. It lives on the heap, so dropping it frees it. */
final class TextIndex {
    private static final String FIELD = "words";
    private static final Places NOWHERE = Places.of(new int[0], new int[0], 0);
    /** An eighth of the heap. */
    private static final long REMEMBERED_NUMBERS = Runtime.getRuntime().maxMemory() / 8 / Integer.BYTES;

    private static final int COST_OF_AN_ENTRY = 50;

    private final List<String> attributes;
    private final IndexWriter writer;
    private @Nullable DirectoryReader reader;
    private @Nullable Terms terms;
    private int documents;
    private Vocabulary vocabulary = new Vocabulary(List.of());

    /** Decoded postings, by the attributes that count and then by word. Decoding costs many times what reading does. */
    private final Map<BitSet, Places[]> places = new HashMap<>();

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
            List<String> sorted = new ArrayList<>();
            TermsEnum each = terms == null ? TermsEnum.EMPTY : terms.iterator();
            for (BytesRef term = each.next(); term != null; term = each.next()) {
                sorted.add(term.utf8ToString());
            }
            vocabulary = new Vocabulary(sorted);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    /** @param attributes those in which the word counts */
    Places find(Vocabulary.Near word, BitSet attributes) {
        if (remembered > REMEMBERED_NUMBERS) {
            forget();
        }
        Places[] known = places.computeIfAbsent(attributes, first -> {
            remembered += vocabulary.size();
            return new Places[vocabulary.size()];
        });
        if (known[word.number()] == null) {
            known[word.number()] = decode(word.word(), attributes);
            remembered += COST_OF_AN_ENTRY + 2L * known[word.number()].positions().length;
        }
        return known[word.number()];
    }

    private void forget() {
        places.clear();
        remembered = 0;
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
            return Places.of(Arrays.copyOf(found, count), Arrays.copyOf(positions, count), documents);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
