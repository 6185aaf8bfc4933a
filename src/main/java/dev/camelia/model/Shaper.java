package dev.camelia.model;

import java.util.List;

/** The last word on a record's fields. Called from several threads at once. */
public interface Shaper {
    Shaper NONE = (record, index) -> new Build.Records(List.of(record));

    /**
     * What a built record becomes: one or more records, {@link Build.Gone} if it is filtered out, or
     * {@link Build.Held} if it cannot be shaped, which holds its whole unit. The engine holds what is still too big.
     */
    Build shape(IndexRecord record, IndexSpec index);

    /** Changes when the same settings would shape differently, as when a hook's jar is replaced. */
    default String fingerprint() {
        return "";
    }
}
