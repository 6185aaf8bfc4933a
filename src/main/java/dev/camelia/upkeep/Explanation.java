package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Applications;
import dev.camelia.algolia.Refusal;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Problem;
import dev.camelia.model.Source;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Ledger;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
import dev.camelia.state.Withheld;
import dev.camelia.sync.Pipeline;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Why one product is or is not in its indices, from the inputs that have been taken in.
 *
 * @param remarks what the source has to say
 */
public record Explanation(String id, List<Unit> units, List<String> remarks) {
    /** A master may have thousands of variants. Those with the id that was asked for come first. */
    private static final int MOST_RECORDS = 50;

    /**
     * @param verdict one sentence
     * @param nextBuild when it is due to be built: in the past if a change is waiting
     */
    public record Unit(
            String key, String verdict, List<Problem> held, Optional<Instant> nextBuild, List<Copy> records) {}

    /**
     * One objectID in one index.
     *
     * @param state how Algolia's record compares with the build, as a phrase
     */
    public record Copy(
            String index,
            String objectId,
            Optional<ObjectNode> built,
            Optional<ObjectNode> live,
            Optional<Instant> sent,
            String state) {}

    public static Explanation of(
            String id, Pipeline pipeline, PipelineStore store, Clock clock, Applications applications) {
        Source source = pipeline.source();
        List<String> units = new ArrayList<>(store.read(tables -> Stream.concat(
                        source.unitsOf(id, tables.mirror()).stream(),
                        tables
                                .ledger()
                                .at(tables.targets().all().stream()
                                        .map(target -> new Slot(target.id(), id))
                                        .toList())
                                .values()
                                .stream()
                                .map(Ledger.Row::unit))
                .filter(unit -> !unit.isEmpty())
                .distinct()
                .toList()));
        Inquiry inquiry = new Inquiry(id, pipeline, store, new FreshBuild(pipeline, store, clock), applications);
        List<Unit> explained = inquiry.build().of(units).entrySet().stream()
                .map(unit -> inquiry.explain(unit.getKey(), unit.getValue()))
                .toList();
        boolean anyKnown = explained.stream().anyMatch(unit -> !unit.records().isEmpty());
        return new Explanation(
                id,
                explained.stream()
                        .filter(unit -> !anyKnown
                                || !unit.records().isEmpty()
                                || !unit.held().isEmpty())
                        .toList(),
                store.read(tables -> source.explain(id, tables.mirror(), clock.instant())));
    }

    private record Inquiry(
            String id, Pipeline pipeline, PipelineStore store, FreshBuild build, Applications applications) {
        Unit explain(String unit, Build result) {
            List<IndexRecord> records = FreshBuild.recordsOf(result);
            String verdict = result instanceof Build.Gone gone
                    ? "It is not indexed: " + gone.reason() + "."
                    : result instanceof Build.Held held
                            ? "It is held, so the index keeps what it has: " + held.problem()
                            : "It gives " + Text.count(records.size(), "record") + "."
                                    + partsHeld(result).stream()
                                            .map(part -> " It is held in " + part.index()
                                                    + ", which keeps what it has: " + part.problem())
                                            .collect(Collectors.joining());
            return new Unit(
                    unit,
                    verdict,
                    store.read(tables -> heldOf(unit, result, tables)),
                    store.read(tables -> tables.queue().find(unit)).map(marked -> Instant.ofEpochMilli(marked.due())),
                    build.indices().stream()
                            .flatMap(index -> copiesIn(index, unit, records).stream())
                            .toList());
        }

        private static List<Build.HeldIn> partsHeld(Build result) {
            return result instanceof Build.Records built ? built.held() : List.of();
        }

        private static List<Problem> heldOf(String unit, Build result, Tables tables) {
            boolean guarded = tables.withheld().ofUnits(List.of(unit)).values().stream()
                    .anyMatch(row -> row.verdict() == Withheld.Verdict.HELD);
            return Stream.concat(
                            tables.holds().ofUnits(List.of(unit)).stream(),
                            guarded ? tables.holds().of(Hold.Kind.GUARD).stream() : Stream.empty())
                    .map(row -> row.hold().problem())
                    .filter(problem -> !(result instanceof Build.Held held
                            && held.problem().equals(problem)))
                    .filter(problem -> partsHeld(result).stream()
                            .noneMatch(part -> part.problem().equals(problem)))
                    .toList();
        }

        private List<Copy> copiesIn(IndexSpec index, String unit, List<IndexRecord> records) {
            AlgoliaSettings algolia = pipeline.algoliaOf(index);
            long target = store.read(tables -> tables.targets().find(algolia.identity(), index.name()))
                    .orElse(0L);
            Map<String, ObjectNode> built = new LinkedHashMap<>();
            records.stream()
                    .filter(record -> record.index().equals(index.name()))
                    .forEach(record -> built.put(record.objectId(), record.fields()));
            List<String> ids = Stream.concat(
                            built.keySet().stream(),
                            store.read(tables -> tables.ledger().ofUnits(List.of(unit))).stream()
                                    .filter(row -> row.slot().target() == target)
                                    .map(row -> row.slot().objectId()))
                    .distinct()
                    .sorted(Comparator.comparing(objectId -> !objectId.equals(id)))
                    .limit(MOST_RECORDS)
                    .toList();
            Map<String, ObjectNode> live = new HashMap<>();
            Optional<String> unknown = Optional.empty();
            try {
                live.putAll(applications.apply(algolia).read(index.name(), ids));
            } catch (Refusal refusal) {
                unknown = Optional.of("not known, because " + refusal.problem().cause());
            }
            List<Copy> copies = new ArrayList<>();
            for (String objectId : ids) {
                Optional<ObjectNode> ours = Optional.ofNullable(built.get(objectId));
                Optional<ObjectNode> theirs = Optional.ofNullable(live.get(objectId));
                copies.add(new Copy(
                        index.name(),
                        objectId,
                        ours,
                        theirs,
                        store.read(tables -> tables.ledger().written(new Slot(target, objectId))),
                        unknown.orElseGet(() -> compare(ours, theirs.map(pipeline.sharing()::ours), index))));
            }
            return copies;
        }

        private static String compare(Optional<ObjectNode> built, Optional<ObjectNode> live, IndexSpec index) {
            if (live.isEmpty() || built.isEmpty()) {
                return live.isEmpty() ? "not in Algolia" : "still in Algolia";
            }
            List<FieldChange> changes = FieldChange.between(live.get(), built.get(), index.stampFields());
            return changes.isEmpty()
                    ? "up to date in Algolia"
                    : "differs in Algolia ("
                            + Text.some(
                                    changes.stream().map(FieldChange::toString).toList(), changes.size()) + ")";
        }
    }
}
