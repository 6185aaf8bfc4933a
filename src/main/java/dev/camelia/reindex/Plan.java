package dev.camelia.reindex;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.algolia.Task;
import dev.camelia.model.Json;
import dev.camelia.state.Facts;
import dev.camelia.state.Tables;
import dev.camelia.sync.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A reindex that is under way. It is stored after every step, so that it resumes after a crash. */
@JsonAutoDetect(
        fieldVisibility = Visibility.ANY,
        getterVisibility = Visibility.NONE,
        isGetterVisibility = Visibility.NONE)
public final class Plan {
    /** In the order of a reindex that goes well, and then the two other ways to end one. */
    public enum Step {
        CLEAR("clearing the temporary index"),
        COPY("copying settings, synonyms and rules"),
        MARK("listing the catalog"),
        LOAD("loading"),
        CATCH_UP("catching up"),
        KEEP("keeping the previous index"),
        FREEZE("getting ready to swap"),
        COUNT("counting"),
        MOVE("swapping"),
        SWITCH("checking the swap"),
        SWEEP("removing surplus records"),
        TIDY("tidying up"),
        ABANDON("cancelling"),
        ROLLBACK("putting the previous index back");

        private final String doing;

        Step(String doing) {
            this.doing = doing;
        }

        @Override
        public String toString() {
            return doing;
        }

        public boolean isOfTheSwap() {
            return compareTo(FREEZE) >= 0 && compareTo(SWITCH) <= 0;
        }

        /** Whether a write to the live index could be lost, or one to the temporary index could recreate it. */
        boolean isFrozen() {
            return isOfTheSwap() && this != FREEZE;
        }
    }

    /** @param live the name of the index in whose application the task runs */
    record Awaited(String live, Task task) {}

    /** @param application its identity */
    public record Temporary(String application, String name) {}

    Step step = Step.CLEAR;
    /** The live names of the indices that are rebuilt by swap. */
    List<String> swapped = new ArrayList<>();

    List<String> inPlace = new ArrayList<>();
    /** The live names of the indices whose temporary index we have used. */
    List<String> borrowed = new ArrayList<>();

    /** Those temporary indices themselves, since the pipeline may no longer declare them when they are to go. */
    List<Temporary> temporaries = new ArrayList<>();

    boolean keepPrevious;
    boolean rollback;
    long started;
    /** The next step waits for these. */
    List<Awaited> awaited = new ArrayList<>();
    /** Until then a call that went unanswered may still be carried out. */
    long quietAt;
    /** Every unit that was due by then must be built before the swap. */
    long loadedBy;
    /** How many records each temporary index had when it was frozen. */
    Map<String, Long> expected = new HashMap<>();

    int miscounts;
    List<String> notes = new ArrayList<>();
    String error = "";

    public static Optional<Plan> of(Tables tables) {
        return tables.facts().get(Facts.REINDEX).map(json -> Json.MAPPER.convertValue(Json.parse(json), Plan.class));
    }

    void store(Tables tables) {
        tables.facts().set(Facts.REINDEX, Json.MAPPER.<JsonNode>valueToTree(this));
    }

    public Step step() {
        return step;
    }

    public String doing() {
        return rollback && step == Step.LOAD
                ? "rolled back; camelia resume makes the index equal to the source again"
                : step.toString();
    }

    public Instant started() {
        return Instant.ofEpochMilli(started);
    }

    public List<String> indices() {
        return Stream.concat(swapped.stream(), inPlace.stream()).toList();
    }

    public List<Temporary> temporaries() {
        return List.copyOf(temporaries);
    }

    boolean isRetreat() {
        return rollback || !error.isEmpty();
    }

    void await(Target live, Task task) {
        awaited.add(new Awaited(live.name(), task));
    }
}
