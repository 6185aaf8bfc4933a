package dev.camelia.sync;

import dev.camelia.model.Build;
import dev.camelia.model.Text;
import dev.camelia.state.UnitQueue.Marked;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Some units between their build and their diff. It is small, because records as trees take much memory. */
public final class Slice {
    final Chunk chunk;
    final List<Marked> marked;
    final Indices.View indices;
    final List<Shaped> shaped = new ArrayList<>();

    private final Map<String, Build> builds;

    Slice(Chunk chunk, List<Marked> marked, Indices.View indices, Map<String, Build> builds) {
        this.chunk = chunk;
        this.marked = marked;
        this.indices = indices;
        this.builds = builds;
    }

    /** What was built, by unit. Empty once the slice has been shaped. */
    public Map<String, Build> builds() {
        return builds;
    }

    /** Camel tests the loop's condition once more after a step has failed, and an error there would hide the step's. */
    public boolean isFilling() {
        return false;
    }

    @Override
    public String toString() {
        return Text.count(marked.size(), "unit");
    }
}
