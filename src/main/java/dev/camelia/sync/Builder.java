package dev.camelia.sync;

import dev.camelia.model.Build;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Mirror;
import dev.camelia.model.Problem;
import dev.camelia.model.Source;
import dev.camelia.model.Text;
import dev.camelia.state.Database;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the source for units, and finds the one at fault when a build breaks. */
public final class Builder {
    private static final Logger LOG = LoggerFactory.getLogger(Builder.class);

    private Builder() {}

    /** A build for every unit, or a {@link Failure} if the source as a whole cannot answer. */
    public static Map<String, Build> build(Source source, List<String> units, Mirror mirror, Instant now) {
        return build(source, units, mirror, now, true);
    }

    /** @param parsing whether each record becomes a tree here. Otherwise a fault in its JSON is the caller's to catch. */
    static Map<String, Build> build(Source source, List<String> units, Mirror mirror, Instant now, boolean parsing) {
        Map<String, Build> builds = new HashMap<>();
        try {
            source.build(units, mirror, now, builds::put);
            for (Build build : builds.values()) {
                if (parsing && build instanceof Build.Records built) {
                    built.records().forEach(IndexRecord::view);
                }
            }
            if (!builds.keySet().containsAll(units)) {
                throw new IllegalStateException("the source gave no answer for it");
            }
        } catch (RuntimeException | StackOverflowError e) {
            if (Failure.within(e).isPresent() || Database.isFaultOfItsOwn(e)) {
                throw e;
            }
            if (units.size() == 1) {
                LOG.debug("{} cannot be built", units.get(0), e);
                Problem problem = new Problem(
                        Text.quote(units.get(0)) + " cannot be built: " + Failure.problemOf(e),
                        "Check its data at the source.");
                return new HashMap<>(Map.of(units.get(0), new Build.Held(problem)));
            }
            builds.putAll(build(source, units.subList(0, units.size() / 2), mirror, now, parsing));
            builds.putAll(build(source, units.subList(units.size() / 2, units.size()), mirror, now, parsing));
        }
        return builds;
    }
}
