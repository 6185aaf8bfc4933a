package dev.camelia.local.search;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;

/** One attribute of every document, as numbers into a list of its distinct values. Filters, facets and sorts read it. */
public final class Column {
    private static final int[] NONE = {};

    private final String path;
    private final Map<String, Integer> ids = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private final Set<String> children = new TreeSet<>();
    /** By value: its number, or NaN. */
    private double[] numbers = new double[0];
    /** By document: where its values begin in {@link #values}. They end where the next document's begin. */
    private int[] starts = new int[1];

    private int[] values = NONE;
    private int documents;

    /** How many values every document has, or -1 if they differ. It spares counting a look at {@link #starts}. */
    private int width;

    /** The documents in order of value, and by value where its own begin. Made when a filter needs them. */
    private int[] holders = NONE;

    private int[] firstHolder = NONE;

    private int[] ranks = NONE;
    private List<Integer> sorted = List.of();
    private final Map<Boolean, int[]> sortKeys = new HashMap<>();

    Column(String path) {
        this.path = path;
    }

    public int documents() {
        return documents;
    }

    public void add(JsonNode record) {
        starts = ArrayUtil.grow(starts, documents + 2);
        starts[documents + 1] = starts[documents];
        Attributes.values(record, path, value -> {
            if (value.isObject()) {
                value.fieldNames().forEachRemaining(name -> children.add(path + "." + name));
            } else {
                addValue(idOf(value));
            }
        });
        int added = starts[documents + 1] - starts[documents];
        width = documents == 0 || added == width ? added : -1;
        documents++;
        sortKeys.clear();
        firstHolder = NONE;
    }

    private void addValue(int id) {
        if (!has(documents, other -> other == id)) {
            int end = starts[documents + 1]++;
            values = ArrayUtil.grow(values, end + 1);
            values[end] = id;
        }
    }

    private int idOf(JsonNode value) {
        int id = ids.computeIfAbsent(Attributes.text(value), text -> {
            texts.add(text);
            numbers = ArrayUtil.grow(numbers, texts.size());
            numbers[texts.size() - 1] = Double.NaN;
            return texts.size() - 1;
        });
        if (!value.isTextual()) {
            numbers[id] = value.asDouble();
        }
        return id;
    }

    /** The paths one level down, where the attribute holds objects. */
    Set<String> children() {
        return children;
    }

    int distinctValues() {
        return texts.size();
    }

    public String text(int value) {
        return texts.get(value);
    }

    /** NaN for text; 0 and 1 for booleans. */
    public double number(int value) {
        return numbers[value];
    }

    public boolean isBoolean(int value) {
        return !Double.isNaN(numbers[value])
                && Character.isLetter(texts.get(value).charAt(0));
    }

    public boolean has(int document, IntPredicate value) {
        for (int i = starts[document]; i < starts[document + 1]; i++) {
            if (value.test(values[i])) {
                return true;
            }
        }
        return false;
    }

    FixedBitSet documentsWith(IntPredicate wanted) {
        if (firstHolder.length == 0) {
            invert();
        }
        FixedBitSet found = new FixedBitSet(documents);
        for (int value = 0; value < texts.size(); value++) {
            if (wanted.test(value)) {
                for (int i = firstHolder[value]; i < firstHolder[value + 1]; i++) {
                    found.set(holders[i]);
                }
            }
        }
        return found;
    }

    private void invert() {
        firstHolder = Arrays.copyOf(count(IntStream.range(0, documents).toArray()), texts.size() + 1);
        Arrays.parallelPrefix(firstHolder, Integer::sum);
        holders = new int[starts[documents]];
        for (int document = documents - 1; document >= 0; document--) {
            for (int i = starts[document]; i < starts[document + 1]; i++) {
                holders[--firstHolder[values[i]]] = document;
            }
        }
    }

    /** A document's first value, or -1. */
    public int first(int document) {
        return starts[document] < starts[document + 1] ? values[starts[document]] : -1;
    }

    /** By value: how many of these documents have it. */
    public int[] count(int[] among) {
        int[] counts = new int[texts.size()];
        for (int document : among) {
            int end = width < 0 ? starts[document + 1] : (document + 1) * width;
            for (int i = width < 0 ? starts[document] : end - width; i < end; i++) {
                counts[values[i]]++;
            }
        }
        return counts;
    }

    /** By value: its place when numbers come first, by size, and then texts. */
    int[] ranks() {
        if (ranks.length != texts.size()) {
            sorted = IntStream.range(0, texts.size())
                    .boxed()
                    .sorted(Comparator.<Integer>comparingDouble(this::number).thenComparing(this::text))
                    .toList();
            ranks = new int[sorted.size()];
            for (int rank = 0; rank < ranks.length; rank++) {
                ranks[sorted.get(rank)] = rank;
            }
        }
        return ranks;
    }

    /** The value that has this one of the {@link #ranks}. */
    int ofRank(int rank) {
        return sorted.get(rank);
    }

    /** By document: a number that is lower for the one that sorts first. Those without a value come last either way. */
    int[] sortKeys(boolean descending) {
        return sortKeys.computeIfAbsent(descending, down -> {
            int[] rank = ranks();
            return IntStream.range(0, documents)
                    .map(this::first)
                    .map(value -> value < 0 ? Integer.MAX_VALUE : down ? -rank[value] : rank[value])
                    .toArray();
        });
    }
}
