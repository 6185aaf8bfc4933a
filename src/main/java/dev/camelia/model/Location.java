package dev.camelia.model;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A place where a source's files lie.
 *
 * @param name unique in the pipeline; part of a route id, and the key of its consumed marks
 * @param include a glob for file names
 * @param overlap for full exports: how long before its file time an export may have started
 * @param baselineAfter for deltas: the number of the last one that the full export already contains, if known
 * @param maxSilence for deltas: the longest pause after which changes may have been lost
 */
public record Location(
        String name,
        Role role,
        Place place,
        String include,
        Duration overlap,
        OptionalLong baselineAfter,
        Optional<Duration> maxSilence) {

    public String address() {
        return place.address();
    }

    public boolean isSide() {
        return role == Role.SIDE_FILES;
    }

    public static Location of(String name, Role role, Place place, String include, Duration overlap) {
        return new Location(name, role, place, include, overlap, OptionalLong.empty(), Optional.empty());
    }

    public enum Role {
        /** The newest file is the whole truth, and older ones are passed over. */
        SNAPSHOTS,
        /** Every file counts, oldest first; each replaces the containers that it holds. */
        FULL_EXPORTS,
        /** Snapshots that only add to a source's records, and have no bearing on its deltas. Builds wait for the first. */
        SIDE_FILES,
        /** Changes in name order. */
        DELTAS,
        /** Changes that a platform numbers and never rewrites, so a new number 1 means that it started again. */
        OUTBOX,
        /** Small files in no order, each true for as long as it is there. See {@link DocumentFormat}. */
        DOCUMENTS;

        public boolean full() {
            return this == SNAPSHOTS || this == FULL_EXPORTS || this == SIDE_FILES;
        }
    }
}
