package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;

/** A replica that sorts by one attribute. */
public record SortSettings(
        @JsonPropertyDescription("The attribute to sort by.")
        String attribute,

        @JsonPropertyDescription("Lowest first (asc) or highest first (desc).") @Default("asc")
        Direction direction,

        @JsonPropertyDescription("A virtual replica, which stores no records of its own.") @Default("false")
        boolean virtual) {

    public enum Direction {
        ASC,
        DESC
    }

    public boolean descending() {
        return direction == Direction.DESC;
    }
}
