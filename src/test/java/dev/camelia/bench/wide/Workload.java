package dev.camelia.bench.wide;

import dev.camelia.bench.Bench;

/** One path through Camelia, at any size. */
@FunctionalInterface
public interface Workload {
    /** @param bytes of the unpacked input or of the finished records, whichever is more */
    record Timing(double seconds, long bytes) {}

    /** Makes an input of about so many kilobytes, times one process on it, and throws if the outcome is wrong. */
    Timing run(Bench bench, int size) throws Exception;
}
