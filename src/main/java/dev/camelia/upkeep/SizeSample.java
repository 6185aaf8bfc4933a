package dev.camelia.upkeep;

import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Text;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Pipeline;
import java.time.Clock;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The sizes of the records of some units chosen at random.
 *
 * @param nearLimit the largest of those with more than four fifths of the limit, with their sizes
 */
public record SizeSample(IntSummaryStatistics bytes, List<String> nearLimit) {
    /** Few large batches suit Algolia, but each one in flight takes its size in memory. */
    private static final int RECORDS_A_BATCH = 2000;

    private static final int SMALLEST_BATCH = 1_000_000;
    private static final int LARGEST_BATCH = 8_000_000;

    public static SizeSample of(Pipeline pipeline, PipelineStore store, Clock clock, int units) {
        // Keeping the units with the lowest hashes samples evenly, in bounded memory and whatever is named twice.
        TreeMap<Long, String> chosen = new TreeMap<>();
        store.inspect(tables -> pipeline.source().listUnits(tables.mirror(), unit -> {
            chosen.put(RecordHash.of(Json.object().put("", unit), Set.of()).high(), unit);
            if (chosen.size() > units) {
                chosen.pollLastEntry();
            }
        }));
        FreshBuild build = new FreshBuild(pipeline, store, clock);
        List<String> sample = List.copyOf(chosen.values());
        IntSummaryStatistics bytes = new IntSummaryStatistics();
        Map<String, Integer> large = new HashMap<>();
        for (int from = 0; from < sample.size(); from += 100) {
            for (Build unit : build.of(sample.subList(from, Math.min(sample.size(), from + 100)))
                    .values()) {
                for (IndexRecord record : FreshBuild.recordsOf(unit)) {
                    int size = Json.bytes(record.fields()).length;
                    bytes.accept(size);
                    if (size > 0.8 * pipeline.maxRecordBytes()) {
                        large.put(record.index() + "/" + Text.shorten(record.objectId(), 80), size);
                    }
                }
            }
        }
        return new SizeSample(
                bytes,
                large.entrySet().stream()
                        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                        .limit(20)
                        .map(record -> record.getKey() + " (" + Text.count(record.getValue(), "byte") + ")")
                        .toList());
    }

    public long suitableBatchBytes() {
        return Math.min(
                LARGEST_BATCH,
                Math.max(SMALLEST_BATCH, Math.round(bytes.getAverage() * RECORDS_A_BATCH / 100_000) * 100_000));
    }
}
