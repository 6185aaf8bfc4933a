package dev.camelia.algolia;

import dev.camelia.model.Problem;
import java.util.Map;
import java.util.OptionalInt;

/** What came of one batch. */
public sealed interface Answer {
    /** Whether an attempt went unanswered, and so may yet be applied after later writes. */
    boolean mayLandLate();

    /** @param tasks by index */
    record Accepted(Map<String, Long> tasks, boolean mayLandLate) implements Answer {}

    /**
     * Something in the batch is at fault, and none of it counts as applied.
     *
     * @param sizeLimit the most bytes that a record may have, if the refusal was about that and said so
     */
    record Refused(String message, OptionalInt sizeLimit, boolean mayLandLate) implements Answer {}

    /**
     * The batch is not at fault, and is worth sending again.
     *
     * @param mayBeApplied false if it surely had no effect
     * @param lasting whether it takes a person to mend
     */
    record Failed(Problem problem, boolean mayBeApplied, boolean mayLandLate, boolean lasting) implements Answer {}
}
