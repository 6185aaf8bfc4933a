package dev.camelia.sync;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import java.util.List;

/** How many units to build at once, so that their records fit in memory whatever their size. Any thread may call it. */
public final class Portion {
    private static final long BYTES_A_NODE = 8;
    private static final long BUDGET_BYTES = 8 << 20;

    private final int mostUnits;
    private final long mostBytes;
    private volatile int units;

    public Portion(int firstUnits, int mostUnits, long mostBytes) {
        this.mostUnits = mostUnits;
        this.mostBytes = mostBytes;
        units = firstUnits;
    }

    public int units() {
        return units;
    }

    /** Takes the next units to be like these. It grows by steps, since a few small ones say little. */
    public void learn(int built, long bytes) {
        long fitting = mostBytes * Math.max(1, built) / Math.max(1, bytes);
        units = (int) Math.max(1, Math.min(fitting, Math.min(mostUnits, 4L * units)));
    }

    /** How much of the mirror these units may read. They can turn out far larger than the last ones. */
    public static long budgetFor(List<String> units) {
        return units.size() > 1 ? BUDGET_BYTES : Long.MAX_VALUE;
    }

    /** So many units were over their budget. */
    public void shrink(int tried) {
        units = Math.max(1, tried / 8);
    }

    /** About the length of a build's records as JSON. */
    public static long bytesOf(Build build) {
        long bytes = 0;
        if (build instanceof Build.Records built) {
            for (IndexRecord record : built.records()) {
                bytes += bytesOf(record.view());
            }
        }
        return bytes;
    }

    private static long bytesOf(JsonNode node) {
        long bytes = BYTES_A_NODE + (node.isTextual() ? node.textValue().length() : 0);
        for (JsonNode child : node) {
            bytes += bytesOf(child);
        }
        return bytes;
    }
}
