package dev.camelia.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a unit is at one instant. */
public sealed interface Build {
    /** When the unit next changes with no new input, as when a sale ends. */
    Optional<Instant> changesAt();

    /** Whether what the unit has in this index is to stay as it is. */
    default boolean holds(String index) {
        return this instanceof Held
                || (this instanceof Records built && built.held.stream().anyMatch(part -> part.index.equals(index)));
    }

    /**
     * The truth is not known for one index, such as a store view's. What the unit has there stays.
     *
     * @param objectId the record at fault; empty if it is no single one
     */
    record HeldIn(String index, String objectId, Problem problem) {}

    /** All of the unit's records. Any other record that it had is deleted, except in the indices that are held. */
    record Records(List<IndexRecord> records, Optional<Instant> changesAt, List<HeldIn> held) implements Build {
        public Records(List<IndexRecord> records, Optional<Instant> changesAt) {
            this(records, changesAt, List.of());
        }

        public Records(List<IndexRecord> records) {
            this(records, Optional.empty());
        }
    }

    /** The unit has no records. */
    record Gone(String reason, Optional<Instant> changesAt) implements Build {
        public Gone(String reason) {
            this(reason, Optional.empty());
        }
    }

    /** The truth is not known, so what is live stays. */
    record Held(Problem problem, Optional<Instant> changesAt) implements Build {
        public Held(Problem problem) {
            this(problem, Optional.empty());
        }
    }
}
