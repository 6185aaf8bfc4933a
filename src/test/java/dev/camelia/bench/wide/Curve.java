package dev.camelia.bench.wide;

import dev.camelia.bench.Samples;
import dev.camelia.bench.wide.Workload.Timing;

/** A path's median time on a small input and on a large one. */
public record Curve(Timing small, Timing large) {
    /** Less than this cannot be told from the differences between two starts. */
    private static final double NOISE_SECONDS = 0.25;

    /** What a further megabyte costs. Start-up is in both runs, and so drops out. */
    public Samples cost() {
        return perMegabyte(Math.max(0.001, large.seconds() - small.seconds()), large.bytes() - small.bytes());
    }

    /** What a megabyte of the small input costs, beyond a run on next to nothing. */
    public Samples costOfSmall(double startUp) {
        return perMegabyte(Math.max(NOISE_SECONDS, small.seconds() - startUp), small.bytes());
    }

    private static Samples perMegabyte(double seconds, long bytes) {
        return Samples.of(seconds * 1e9 / bytes);
    }
}
