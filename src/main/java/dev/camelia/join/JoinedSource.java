package dev.camelia.join;

import dev.camelia.config.JoinSettings;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Build;
import dev.camelia.model.Entry;
import dev.camelia.model.FileFormat;
import dev.camelia.model.ForwardingSource;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Mirror;
import dev.camelia.model.Problem;
import dev.camelia.model.Source;
import dev.camelia.model.Text;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A source whose records also get fields from side files. Joins apply in order, so one may match what another added. */
public final class JoinedSource extends ForwardingSource {
    private final List<Join> joins;
    private final FileFormat format;
    private final Clock clock;
    private volatile List<IndexSpec> indices = List.of();

    private JoinedSource(Source inner, List<SideFile> sides, Clock clock) {
        super(inner);
        this.clock = clock;
        joins = sides.stream().map(Join::new).toList();
        format = JoinedFormat.of(inner.files(), sides);
    }

    public static Source of(Source source, Map<String, JoinSettings> joins, Clock clock) {
        return joins.isEmpty()
                ? source
                : new JoinedSource(
                        source,
                        joins.entrySet().stream()
                                .map(join -> new SideFile(join.getKey(), join.getValue()))
                                .toList(),
                        clock);
    }

    @Override
    public Optional<FileFormat> files() {
        return Optional.of(format);
    }

    @Override
    public List<IndexSpec> indices(Mirror mirror) {
        List<IndexSpec> declared = inner.indices(mirror);
        indices = declared;
        return declared;
    }

    // A category and a product may well have the same id, so a join keeps to one kind unless told otherwise.
    private Predicate<IndexRecord> concerning(Join join, Mirror mirror) {
        List<IndexSpec> all = indices.isEmpty() ? indices(mirror) : indices;
        List<String> kinds = join.side.settings.kinds().isEmpty()
                ? all.stream()
                        .map(IndexSpec::kind)
                        .sorted(Comparator.comparing(kind -> !kind.equals("products")))
                        .limit(1)
                        .toList()
                : join.side.settings.kinds();
        List<String> present = all.stream().map(IndexSpec::kind).distinct().toList();
        for (String kind : kinds) {
            if (!present.isEmpty() && !present.contains(kind)) {
                throw new BadUsage(
                        "the join " + join.side.name + " is for the kind " + Text.quote(kind)
                                + ", but the source fills only " + String.join(", ", present),
                        "Correct its kinds.");
            }
        }
        Set<String> names = all.stream()
                .filter(index -> kinds.contains(index.kind()))
                .map(IndexSpec::name)
                .collect(Collectors.toSet());
        return record -> names.contains(record.index());
    }

    @Override
    public void build(List<String> units, Mirror mirror, Instant now, BiConsumer<String, Build> built) {
        joined(units, mirror, now).forEach(built);
    }

    private Map<String, Build> joined(List<String> units, Mirror mirror, Instant now) {
        Map<String, Build> builds = new LinkedHashMap<>();
        inner.build(units, mirror, now, builds::put);
        joins.forEach(join -> join.apply(builds, concerning(join, mirror), mirror));
        return builds;
    }

    private List<String> keysOf(Join join, Collection<IndexRecord> records, Mirror mirror) {
        return records.stream()
                .filter(concerning(join, mirror))
                .flatMap(record -> join.keysOf(record).stream())
                .distinct()
                .toList();
    }

    @Override
    public List<String> explain(String id, Mirror mirror, Instant now) {
        List<String> sentences = new ArrayList<>(inner.explain(id, mirror, now));
        List<IndexRecord> records = joined(unitsOf(id, mirror), mirror, now).values().stream()
                .flatMap(build -> build instanceof Build.Records built ? built.records().stream() : Stream.empty())
                .toList();
        for (Join join : joins) {
            List<String> keys = keysOf(join, records, mirror);
            Map<String, List<Entry>> found = mirror.get(join.side.kind, keys);
            for (String key : keys.contains(id) ? List.of(id) : keys) {
                sentences.add("The side file " + join.side.name
                        + (found.containsKey(key)
                                ? " has a row for " + Text.quote(key) + ", last changed by "
                                        + found.get(key).get(0).input() + "."
                                : " has no row for " + Text.quote(key) + "."));
            }
        }
        return sentences;
    }

    @Override
    public List<Problem> check(Mirror mirror) {
        List<Problem> problems = new ArrayList<>(inner.check(mirror));
        List<IndexRecord> sample = sample(mirror, clock.instant());
        for (Join join : joins) {
            List<String> keys = keysOf(join, sample, mirror);
            if (!sample.isEmpty() && mirror.get(join.side.kind, keys).isEmpty()) {
                problems.add(new Problem(
                        "the side file " + join.side.name + " has a row for none of the first "
                                + Text.count(sample.size(), "record")
                                + (keys.isEmpty()
                                        ? ", which have no " + join.side.settings.match()
                                        : ", whose keys are " + Text.some(keys, keys.size())),
                        "Check key, match and kinds. Keys are compared as text, so 00420 is not 420."));
            }
        }
        return problems;
    }
}
