package dev.camelia.local.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/** A record's searchable words for Lucene. Each attribute has a range of positions, so a position tells both. */
final class WordStream extends TokenStream {
    static final int POSITIONS_AN_ATTRIBUTE = 1024;
    /** Words this far apart are as good as unrelated; so are those of different list items. */
    static final int FAR = 8;

    private record Placed(String word, int position) {}

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);
    private final Deque<Placed> words = new ArrayDeque<>();
    private int next;
    private int last;

    /** @param attributes none means the whole record */
    void load(ObjectNode record, List<String> attributes) {
        last = -1;
        next = 0;
        if (attributes.isEmpty()) {
            add(record.without("objectID"), POSITIONS_AN_ATTRIBUTE);
        }
        for (int slot = 0; slot < attributes.size(); slot++) {
            next = slot * POSITIONS_AN_ATTRIBUTE;
            int end = next + POSITIONS_AN_ATTRIBUTE;
            Attributes.values(record, attributes.get(slot), value -> add(value, end));
        }
    }

    private void add(JsonNode value, int end) {
        if (value.isTextual() || value.isNumber()) {
            Words.in(Attributes.text(value))
                    .forEach(word -> words.add(new Placed(word.text(), Math.min(next++, end - 1))));
            next += FAR;
        }
        value.forEach(inner -> add(inner, end));
    }

    @Override
    public boolean incrementToken() {
        Placed placed = words.poll();
        if (placed == null) {
            return false;
        }
        clearAttributes();
        term.append(placed.word());
        increment.setPositionIncrement(placed.position() - last);
        last = placed.position();
        return true;
    }
}
