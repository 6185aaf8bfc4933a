package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;

/** What looks like an accident, and so waits for approval. */
public record GuardSettings(
        @JsonPropertyDescription("The share of an index, feed or price book that may go within an hour.")
        @Default("0.2")
        double shrinkShare,

        @JsonPropertyDescription("The share of records that may lose a field, their price or their objectID at once.")
        @Default("0.5")
        double changeShare,

        @JsonPropertyDescription("So many records may always go or change, whatever their share.") @Default("25")
        int records) {

    public GuardSettings {
        Limits.share("shrink-share", shrinkShare);
        Limits.share("change-share", changeShare);
        Limits.within("records", records, 0, Integer.MAX_VALUE);
    }

    public boolean shrinksTooMuch(long lost, long total) {
        return lost > records && lost > shrinkShare * total;
    }

    public boolean changesTooMuch(long changed, long total) {
        return changed > records && changed > changeShare * total;
    }
}
