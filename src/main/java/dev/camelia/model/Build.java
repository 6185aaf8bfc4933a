package dev.camelia.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a unit is at one instant. */
public sealed interface Build {
    /** When the unit next changes with no new input, as when a sale ends. */
    Optional<Instant> changesAt();

    /** All of the unit's records. Any other record that it had is deleted. */
    record Records(List<IndexRecord> records, Optional<Instant> changesAt) implements Build {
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
