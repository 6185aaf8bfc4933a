package dev.camelia.campaign;

import java.util.Random;

/** A system that keeps changing, and the pipeline that follows it. */
public interface Producer extends AutoCloseable {
    String name();

    /** The pipeline's block, not indented. */
    String yaml();

    /** The same truth without the history of its changes, so that a late fresh build costs no more than the first. */
    default String freshYaml() {
        return yaml();
    }

    /** Makes one small change. It may throw while its database is down. */
    void change(Random random);

    @Override
    default void close() {}
}
