package dev.camelia.bench;

/** One run of one contender. It prepares, measures and checks, and throws if the outcome is wrong. */
@FunctionalInterface
public interface Trial {
    /** The measurement, usually in seconds. */
    double run() throws Exception;
}
