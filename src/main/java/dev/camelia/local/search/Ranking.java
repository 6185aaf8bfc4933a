package dev.camelia.local.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.LongHeap;

/** Algolia's tie-breaking order: the first criterion on which two documents differ decides. */
public final class Ranking implements IntBinaryOperator {
    /** For each criterion, a key by document; the lower comes first. */
    private final IntUnaryOperator[] keys;

    Ranking(Query query, Corpus corpus, TextMatch text, boolean virtual) {
        List<String> criteria = new ArrayList<>(query.texts("ranking"));
        // A virtual replica sorts by its custom ranking, as Algolia's does when relevancyStrictness is zero.
        criteria.addAll(
                virtual ? 0 : Math.max(0, criteria.indexOf("custom")),
                virtual || criteria.contains("custom") ? query.texts("customRanking") : List.of());
        List<IntUnaryOperator> all = new ArrayList<>();
        for (String criterion : criteria) {
            if (criterion.endsWith(")")) {
                int[] sorted = corpus.column(Attributes.bare(criterion)).sortKeys(criterion.startsWith("desc("));
                all.add(document -> sorted[document]);
            } else if (criterion.equals("filters")) {
                optionalFilters(query, corpus).ifPresent(all::add);
            } else if (!text.words().isEmpty()) {
                relevance(criterion, text).ifPresent(all::add);
            }
        }
        int[] arrival = corpus.arrival();
        all.add(document -> arrival[document]);
        keys = all.toArray(IntUnaryOperator[]::new);
    }

    private static Optional<IntUnaryOperator> relevance(String criterion, TextMatch text) {
        return switch (criterion) {
            case "typo" -> Optional.of(text::typos);
            case "words" -> Optional.of(text::missing);
            case "proximity" -> Optional.of(text::distance);
            case "attribute" -> Optional.of(text::attribute);
            case "exact" -> Optional.of(text::inexact);
            default -> Optional.empty();
        };
    }

    private static Optional<IntUnaryOperator> optionalFilters(Query query, Corpus corpus) {
        return Filter.ofFacets(query.get("optionalFilters")).conditions().stream()
                .<IntUnaryOperator>map(condition -> {
                    FixedBitSet fitting = condition.on(corpus, query);
                    return document -> fitting.get(document) ? -condition.score() : 0;
                })
                .reduce((a, b) -> document -> a.applyAsInt(document) + b.applyAsInt(document));
    }

    /** The best few. Each criterion in turn sheds those that can no longer be among them, so few are ever compared. */
    List<Integer> first(int[] among, int count) {
        List<Integer> ahead = new ArrayList<>();
        int[] tied = among;
        for (int criterion = 0;
                criterion < keys.length && tied.length > count - ahead.size() && count > 0;
                criterion++) {
            int[] values = new int[tied.length];
            LongHeap least = new LongHeap(count - ahead.size());
            for (int i = 0; i < tied.length; i++) {
                values[i] = keys[criterion].applyAsInt(tied[i]);
                least.insertWithOverflow(-(long) values[i]);
            }
            long last = -least.top();
            int[] level = new int[tied.length];
            int size = 0;
            for (int i = 0; i < tied.length; i++) {
                if (values[i] < last) {
                    ahead.add(tied[i]);
                } else if (values[i] == last) {
                    level[size++] = tied[i];
                }
            }
            tied = Arrays.copyOf(level, size);
        }
        Arrays.stream(tied).limit(count - ahead.size()).forEach(ahead::add);
        ahead.sort(this::applyAsInt);
        return ahead;
    }

    @Override
    public int applyAsInt(int a, int b) {
        for (IntUnaryOperator key : keys) {
            int order = Integer.compare(key.applyAsInt(a), key.applyAsInt(b));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
