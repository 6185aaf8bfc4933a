package dev.camelia.local.search;

import java.util.Arrays;
import org.apache.lucene.util.FixedBitSet;

/** The documents that have a word, each with the word's first position in an attribute that counts. */
sealed interface Places {
    /** Above one document in this many, a set is quicker to meet with another than a list is to walk. */
    int COMMON = 32;

    /** Told of a document and the position in it. */
    interface Visitor {
        void visit(int document, int position);
    }

    /** @param among how many documents there are in all */
    static Places of(int[] documents, int[] positions, int among) {
        if (documents.length <= among / COMMON) {
            return new Few(documents, positions);
        }
        FixedBitSet set = new FixedBitSet(among);
        Arrays.stream(documents).forEach(set::set);
        return new Many(new Slots(set), positions);
    }

    int[] positions();

    void visit(Slots wanted, Visitor visitor);

    record Few(int[] documents, @Override int[] positions) implements Places {
        @Override
        public void visit(Slots wanted, Visitor visitor) {
            for (int i = 0; i < documents.length; i++) {
                if (wanted.has(documents[i])) {
                    visitor.visit(documents[i], positions[i]);
                }
            }
        }
    }

    record Many(Slots documents, @Override int[] positions) implements Places {
        @Override
        public void visit(Slots wanted, Visitor visitor) {
            for (int document : documents.sharedWith(wanted)) {
                visitor.visit(document, positions[documents.slot(document)]);
            }
        }
    }
}
