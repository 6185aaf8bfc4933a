package dev.camelia.local.search;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.local.store.Records;
import dev.camelia.local.store.StoredRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.WeakHashMap;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;

/**
 * The records of an index, numbered for searching. Each version of a record is a new document, so columns and text
 * indices only ever grow. They catch up when a search needs them, which keeps writes cheap.
 */
public final class Corpus {
    private static final int TEXT_INDICES_KEPT = 4;

    private static final Map<Records, Corpus> ALL = Collections.synchronizedMap(new WeakHashMap<>());

    private final List<StoredRecord> documents = new ArrayList<>();
    private final Map<String, Integer> latest = new HashMap<>();
    private final BitSet live = new BitSet();
    private final Map<String, Column> columns = new HashMap<>();
    private final Map<List<String>, TextIndex> textIndices = new HashMap<>();
    private int[] liveDocuments = new int[0];
    private int[] arrival = new int[0];
    private long version;

    /** The corpus of these records, which lasts as long as they do. */
    static Corpus of(Records records) {
        Corpus corpus =
                ALL.compute(records, (key, known) -> known == null || known.mostlyOutdated() ? new Corpus() : known);
        corpus.catchUp(records);
        return corpus;
    }

    private void catchUp(Records records) {
        if (version == records.version()) {
            return;
        }
        version = records.version();
        live.clear();
        records.from(0).forEach(seat -> {
            StoredRecord record = seat.record();
            Integer known = latest.get(record.id());
            int document = known != null && documents.get(known).equals(record) ? known : append(record);
            arrival[document] = (int) seat.number();
            live.set(document);
        });
        liveDocuments = live.stream().toArray();
    }

    private int append(StoredRecord record) {
        latest.put(record.id(), documents.size());
        documents.add(record);
        arrival = ArrayUtil.grow(arrival, documents.size());
        return documents.size() - 1;
    }

    /** Whether so many documents are outdated that starting again is better. */
    private boolean mostlyOutdated() {
        return documents.size() > 2 * liveDocuments.length + 1000;
    }

    public int size() {
        return documents.size();
    }

    public int[] live() {
        return liveDocuments;
    }

    /** A copy, for the caller to narrow. */
    FixedBitSet liveSet() {
        return new FixedBitSet(Arrays.copyOf(live.toLongArray(), FixedBitSet.bits2words(size())), size());
    }

    public StoredRecord record(int document) {
        return documents.get(document);
    }

    public OptionalInt find(String objectId) {
        Integer document = latest.get(objectId);
        return document != null && live.get(document) ? OptionalInt.of(document) : OptionalInt.empty();
    }

    /** By document: the last tie-breaker, which an update does not change. */
    int[] arrival() {
        return arrival;
    }

    public Column column(String path) {
        Column known = columns.get(path);
        if (known != null && known.documents() == size()) {
            return known;
        }
        prepare(List.of(path));
        return requireNonNull(columns.get(path));
    }

    /** Brings these columns up to date together, so that each record is parsed once. */
    void prepare(Collection<String> paths) {
        List<Column> wanted = paths.stream()
                .map(path -> columns.computeIfAbsent(path, Column::new))
                .toList();
        for (int next = wanted.stream().mapToInt(Column::documents).min().orElse(size()); next < size(); next++) {
            JsonNode record = documents.get(next).tree();
            for (Column column : wanted) {
                if (column.documents() == next) {
                    column.add(record);
                }
            }
        }
    }

    TextIndex textIndex(List<String> attributes) {
        if (textIndices.size() >= TEXT_INDICES_KEPT && !textIndices.containsKey(attributes)) {
            textIndices.clear();
        }
        TextIndex index = textIndices.computeIfAbsent(attributes, TextIndex::new);
        index.catchUp(documents);
        return index;
    }
}
