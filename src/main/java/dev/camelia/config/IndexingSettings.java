package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Schedule;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How a pipeline's indices are set up, shared and looked after. */
public record IndexingSettings(
        @JsonPropertyDescription("Settings of the main indices, under Algolia's own names.")
        ObjectNode settings,

        @JsonPropertyDescription("Replicas of the main indices that sort by one attribute.")
        List<SortSettings> sorts,

        @JsonPropertyDescription("Synonyms of the main indices: lists of words, or Algolia's own objects.")
        List<JsonNode> synonyms,

        @JsonPropertyDescription("Rules of the main indices, as Algolia's own objects.")
        List<ObjectNode> rules,

        @JsonPropertyDescription("The same for some kinds of index, or for one locale or store.")
        List<IndexSettings> indices,

        @JsonPropertyDescription("Write only these attributes, into records that another writer creates.")
        List<String> owns,

        @JsonPropertyDescription("Another writer's attributes, which our writes leave alone.")
        List<String> keep,

        @JsonPropertyDescription("When the service reindexes: a Quartz cron. By default never.")
        Optional<Schedule> reindexSchedule,

        @JsonPropertyDescription(
                "When the service verifies: a Quartz cron or an interval. By default never, or with owns every 10 minutes.")
        Optional<Schedule> verifySchedule,

        @JsonPropertyDescription("Whether a scheduled verify repairs what it finds. With owns it always does.")
        @Default("false")
        boolean verifyRepairs,

        @JsonPropertyDescription(
                "With the Ingestion API: the attributes that the transformation adds, changes or removes. verify compares all others.")
        Optional<List<String>> transformed) {

    public IndexingSettings {
        IndexSettings.check(settings, synonyms, rules);
        if (!owns.isEmpty() && !keep.isEmpty()) {
            throw new BadUsage("owns and keep are the two sides of a shared index", "Give each pipeline one of them.");
        }
        if (owns.contains(IndexRecord.OBJECT_ID) || keep.contains(IndexRecord.OBJECT_ID)) {
            throw new BadUsage("objectID belongs to every writer", "Take it out of owns and keep.");
        }
    }

    public Optional<Schedule> verifying() {
        return verifySchedule.or(
                () -> owns.isEmpty() ? Optional.empty() : Optional.of(new Schedule.Every(Duration.ofMinutes(10))));
    }

    public boolean repairsOnSchedule() {
        return verifyRepairs || !owns.isEmpty();
    }
}
