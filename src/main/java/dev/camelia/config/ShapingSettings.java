package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.camelia.model.BadUsage;
import dev.camelia.model.IndexRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What happens to a record between its source and its index. */
public record ShapingSettings(
        @JsonUnwrapped Steps all,

        @JsonPropertyDescription("Further shaping for one kind of index, such as products or categories.")
        Map<String, Steps> kinds) {

    /** The components are in the order in which they apply. */
    public record Steps(
            @JsonPropertyDescription("Fields to rename, nest or give a type, by their name in the index.")
            Map<String, FieldSettings> fields,

            @JsonUnwrapped Formats formats,

            @JsonPropertyDescription("A jq expression; only records for which it is true are indexed.")
            Optional<Expression> filter,

            @JsonPropertyDescription("A jq expression that turns a record into any number of records.")
            Optional<Expression> transform,

            @JsonPropertyDescription("Names of classes in lib/ that implement dev.camelia.shape.Hook.")
            List<String> hooks,

            @JsonPropertyDescription("Fields to leave out; * stands for any text.")
            List<String> drop,

            @JsonPropertyDescription("Leaves out all top-level fields but these and objectID; * stands for any text.")
            List<String> only,

            @JsonPropertyDescription("What to do with a record over max-record-bytes, instead of holding it.")
            Optional<Oversize> oversize) {

        public boolean doNothing() {
            return fields.isEmpty()
                    && filter.isEmpty()
                    && transform.isEmpty()
                    && hooks.isEmpty()
                    && drop.isEmpty()
                    && only.isEmpty()
                    && oversize.isEmpty();
        }
    }

    public record Oversize(
            @JsonPropertyDescription("Texts or lists to cut short, in this order, until the record fits.")
            List<String> trim,

            @JsonPropertyDescription("A text or list to spread over several records.")
            Optional<String> split) {

        public Oversize {
            if (split.filter(trim::contains).isPresent()) {
                throw new BadUsage("split names a field that trim names too", "Choose one of the two for it.");
            }
            if (trim.contains(IndexRecord.OBJECT_ID) || split.equals(Optional.of(IndexRecord.OBJECT_ID))) {
                throw new BadUsage("objectID cannot be cut", "Name another field.");
            }
        }
    }
}
