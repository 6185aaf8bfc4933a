package dev.camelia.upkeep;

import static java.util.Objects.requireNonNull;

import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Problem;
import dev.camelia.state.OverBudget;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Worksheet;
import dev.camelia.sync.Builder;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Portion;
import dev.camelia.sync.Shaping;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Builds units as the engine would, without the queue or the ledger. */
public final class FreshBuild {
    private static final int UNITS_A_PAGE = 200;
    private static final int BYTES_A_PAGE = 4 << 20;
    private static final int UNITS_A_WRITE = 10_000;

    private final Pipeline pipeline;
    private final PipelineStore store;
    private final Clock clock;
    private final Shaping shaping;
    private final Portion portion = new Portion(1, UNITS_A_PAGE, BYTES_A_PAGE);
    private final Map<String, IndexSpec> indices = new LinkedHashMap<>();

    public FreshBuild(Pipeline pipeline, PipelineStore store, Clock clock) {
        this.pipeline = pipeline;
        this.store = store;
        this.clock = clock;
        shaping = new Shaping(pipeline);
        store.read(tables -> pipeline.source().indices(tables.mirror()))
                .forEach(spec -> indices.put(spec.name(), spec));
    }

    public List<IndexSpec> indices() {
        return List.copyOf(indices.values());
    }

    public IndexSpec index(String name) {
        return requireNonNull(indices.get(name));
    }

    /** The units after shaping, in the order given. */
    public Map<String, Build> of(List<String> units) {
        return of(units, Long.MAX_VALUE);
    }

    private Map<String, Build> of(List<String> units, long budget) {
        Map<String, Build> built = store.read(tables ->
                Builder.build(pipeline.source(), units, tables.mirror(reader -> {}, budget), clock.instant()));
        portion.learn(
                units.size(),
                built.values().stream().mapToLong(Portion::bytesOf).sum());
        Map<String, Build> shaped = new LinkedHashMap<>();
        for (String unit : units) {
            shaped.put(
                    unit,
                    shaping.shape(
                            unit, requireNonNull(built.get(unit)), name -> Optional.ofNullable(indices.get(name))));
        }
        return shaped;
    }

    public Optional<Problem> tooBig(IndexRecord record, int bytes) {
        return shaping.tooBig(record, bytes);
    }

    /** Every unit once, in key order and in pages. */
    public void forEachPage(Worksheet worksheet, Consumer<Map<String, Build>> action) {
        list(worksheet);
        String done = "";
        for (List<String> page = worksheet.unitsAfter(done, portion.units());
                !page.isEmpty();
                page = worksheet.unitsAfter(done, portion.units())) {
            try {
                action.accept(of(page, Portion.budgetFor(page)));
                done = page.get(page.size() - 1);
            } catch (RuntimeException e) {
                if (!OverBudget.caused(e)) {
                    throw e;
                }
                portion.shrink(page.size());
            }
        }
    }

    private void list(Worksheet worksheet) {
        List<String> listed = new ArrayList<>();
        store.inspect(tables -> pipeline.source().listUnits(tables.mirror(), unit -> {
            listed.add(unit);
            if (listed.size() == UNITS_A_WRITE) {
                worksheet.addUnits(listed);
                listed.clear();
            }
        }));
        worksheet.addUnits(listed);
    }

    public static List<IndexRecord> recordsOf(Build build) {
        return build instanceof Build.Records built ? built.records() : List.of();
    }
}
