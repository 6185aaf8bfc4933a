package dev.camelia.sync;

import dev.camelia.algolia.Answer;
import dev.camelia.model.Lane;
import dev.camelia.model.Text;
import dev.camelia.state.Slot;
import dev.camelia.state.UnitQueue.Marked;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The units that are built, sent and confirmed together: about one batch's worth. One thread at a time uses it. */
public final class Chunk {
    final Lane lane;
    final Instant begun;
    final List<Marked> claimed = new ArrayList<>();
    final List<Slot> reserved = new ArrayList<>();
    final List<UnitDiff> diffs = new ArrayList<>();
    final List<Step> steps = new ArrayList<>();
    final IdentityHashMap<Target, Long> tasks = new IdentityHashMap<>();

    /** The units to build next. */
    List<Marked> next = List.of();

    long bytes;
    int requests;
    OptionalLong flight = OptionalLong.empty();
    Optional<Answer.Failed> failure = Optional.empty();
    /** Whether it counts among the bulk chunks that are being filled. */
    boolean hasCore;

    boolean closed;

    Chunk(Lane lane, Instant begun) {
        this.lane = lane;
        this.begun = begun;
    }

    void take(List<Marked> units) {
        next = units;
        claimed.addAll(units);
    }

    /** When the oldest change among its writes was marked. */
    Instant marked() {
        return Instant.ofEpochMilli(diffs.stream()
                .filter(diff -> !diff.steps.isEmpty())
                .mapToLong(diff -> diff.marked.due())
                .min()
                .orElse(begun.toEpochMilli()));
    }

    /** Whether there is another slice to build. */
    public boolean isFilling() {
        return !next.isEmpty();
    }

    @Override
    public String toString() {
        return Text.count(claimed.size(), "unit") + ", " + Text.count(steps.size(), "write");
    }
}
