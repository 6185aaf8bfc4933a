package dev.camelia.state;

import dev.camelia.model.Problem;

/**
 * One exception to the promise that an index equals its source.
 *
 * @param scope what it belongs to: a unit, a location or a container
 * @param target the target's id, or zero
 * @param subject what in the scope it is about: an objectID, a file, a line
 * @param records how many records or rows it stands for
 */
public record Hold(Kind kind, String scope, long target, String subject, Problem problem, long records) {
    public enum Kind {
        /** A unit or one of its records that could not be built, shaped or stored. */
        RECORD,
        /** A record whose objectID belongs to another unit. */
        CLASH,
        /** Rows of a file whose ids cannot be read. */
        ROW,
        /** A file that cannot be read. */
        INPUT,
        /** Numbered deltas that are missing, or a pause in which changes may have been lost. */
        GAP,
        /** Entries that a full export lacks, awaiting approval. */
        REMOVAL,
        /** Deletions or losses in an index, awaiting approval. */
        GUARD,
        /** A rebuilt index that is much smaller than the live one, awaiting approval. */
        SWAP,
        /** Settings, synonyms, rules or replicas that Algolia will not take. */
        SETTINGS,
        /** An index with records that is not written to while some of our input is missing. */
        TAKEOVER,
        /** Differences that a scheduled verify found. */
        DRIFT,
        /** A location in which no file has arrived for longer than expected. */
        SILENCE,
        /** Insights events or order files that cannot be read or sent. */
        EVENT,
        /** Something that does not work now, and is being tried again. */
        FAILING;

        public boolean needsApproval() {
            return this == REMOVAL || this == GUARD || this == SWAP;
        }

        public boolean canBeSkipped() {
            return this == INPUT || this == GAP || this == ROW;
        }
    }

    public static Hold of(Kind kind, String scope, String subject, Problem problem) {
        return new Hold(kind, scope, 0, subject, problem, 1);
    }

    public boolean samePlaceAs(Hold other) {
        return kind == other.kind
                && target == other.target
                && scope.equals(other.scope)
                && subject.equals(other.subject);
    }
}
