package dev.camelia.sync;

/** Work on whole indices that the sending of records must sometimes wait for. Any thread may ask. */
public interface Gate {
    /** The trouble under which a gate reports that it cannot open. */
    String PART = "setting up indices";

    /** Whether records may go to these indices now. */
    boolean admits(Indices.View indices);

    /** Whether a sync must wait for this work before it counts as done. */
    default boolean isBusy(Indices.View indices) {
        return !admits(indices);
    }

    /** Whether it stays shut until a person acts, for a reason that a hold tells. */
    default boolean isHeld() {
        return false;
    }
}
