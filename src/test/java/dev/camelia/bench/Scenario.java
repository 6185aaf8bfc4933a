package dev.camelia.bench;

import java.util.List;

/**
 * One subject of the benchmark. Every class in {@code dev.camelia.bench.scenario} that implements this is found and run;
 * {@code FirstLoad} is {@code first-load} on the command line.
 */
public interface Scenario {
    /** Measures, checks what each run left in the index, and gives the rows of the table. */
    List<Result> run(Bench bench) throws Exception;
}
