package dev.camelia.local.search;

import dev.camelia.local.store.Index;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** One query run against one index: which documents it finds, and in what order. */
public final class Search {
    private final Query query;
    private final Corpus corpus;
    private final TextMatch text;
    private final Ranking ranking;
    /** Documents, each with the position that a rule gives it. */
    private final Map<Integer, Integer> promoted = new LinkedHashMap<>();

    private final int[] found;
    private final int[] leaders;

    public Search(Index index, Query query) {
        this.query = query;
        corpus = Corpus.of(index.records());
        corpus.prepare(Stream.of("attributesForFaceting", "customRanking")
                .flatMap(name -> query.texts(name).stream())
                .map(Attributes::bare)
                .toList());
        FixedBitSet allowed = query.filter().on(corpus, query);
        FixedBitSet promotable =
                query.rules().filterPromotes() ? allowed : query.forced().on(corpus, query);
        query.rules()
                .promoted()
                .forEach(promotion -> corpus.find(promotion.getKey()).stream()
                        .filter(promotable::get)
                        .forEach(document -> promoted.put(document, promotion.getValue())));
        promoted.keySet().forEach(allowed::clear);
        query.rules().hidden().forEach(id -> corpus.find(id).ifPresent(allowed::clear));
        text = new TextMatch(query, index, corpus, allowed);
        ranking = new Ranking(query, corpus, text, index.virtual());
        found = text.select();
        leaders = groups().map(this::leaders).orElse(found);
    }

    private Optional<Column> groups() {
        return Optional.of(query.get("attributeForDistinct").asText())
                .filter(attribute ->
                        !attribute.isEmpty() && query.get("distinct").asInt() > 0)
                .map(corpus::column);
    }

    /** The best document of each group that no promoted one leads, and all that belong to none. */
    private int[] leaders(Column groups) {
        int[] best = new int[groups.distinctValues()];
        Arrays.fill(best, -1);
        for (int document : found) {
            int group = groups.first(document);
            if (group >= 0 && (best[group] < 0 || ranking.applyAsInt(document, best[group]) < 0)) {
                best[group] = document;
            }
        }
        promoted.keySet().stream()
                .map(groups::first)
                .filter(group -> group >= 0)
                .forEach(group -> best[group] = -1);
        return Documents.where(
                found, document -> groups.first(document) < 0 || best[groups.first(document)] == document);
    }

    public Query query() {
        return query;
    }

    public Corpus corpus() {
        return corpus;
    }

    public TextMatch text() {
        return text;
    }

    public Ranking ranking() {
        return ranking;
    }

    public int count() {
        return leaders.length + promoted.size();
    }

    /** All that were found, in no order; with {@code distinct}, one of each group. */
    public int[] documents(boolean distinct) {
        int[] plain = distinct ? leaders : found;
        return promoted.isEmpty()
                ? plain
                : IntStream.concat(
                                Arrays.stream(plain), promoted.keySet().stream().mapToInt(Integer::intValue))
                        .toArray();
    }

    public Set<String> objectIds() {
        return Arrays.stream(found)
                .mapToObj(document -> corpus.record(document).id())
                .collect(Collectors.toSet());
    }

    /** Whether they are the same document or, with {@code distinct}, in the same group. */
    public boolean areOneResult(int one, int other) {
        return one == other
                || groups().filter(groups -> groups.first(one) >= 0 && groups.first(one) == groups.first(other))
                        .isPresent();
    }

    boolean isPromoted(int document) {
        return promoted.containsKey(document);
    }

    public List<Integer> page() {
        int end = (int) Math.min(query.firstHit() + query.pageSize(), query.number("paginationLimitedTo", 0));
        List<Integer> ranked = ranking.first(leaders, end);
        int next = 0;
        for (Map.Entry<Integer, Integer> promotion : promoted.entrySet()) {
            int position = Math.min(ranked.size(), Math.max(next, promotion.getValue()));
            ranked.add(position, promotion.getKey());
            next = position + 1;
        }
        return ranked.stream()
                .limit(end)
                .skip(query.firstHit())
                .flatMap(this::withRunnersUp)
                .toList();
    }

    /** With {@code distinct} above one, a page counts groups and shows that many of each. */
    private Stream<Integer> withRunnersUp(int leader) {
        int wanted = query.get("distinct").asInt();
        if (wanted <= 1) {
            return Stream.of(leader);
        }
        return Stream.concat(
                Stream.of(leader),
                groups().stream()
                        .filter(groups -> groups.first(leader) >= 0)
                        .flatMap(groups -> ranking
                                .first(
                                        Documents.where(
                                                found,
                                                document -> document != leader
                                                        && groups.first(document) == groups.first(leader)),
                                        wanted - 1)
                                .stream()));
    }
}
