package dev.camelia.shape;

import static java.util.Objects.requireNonNull;

import dev.camelia.config.Spelling;
import dev.camelia.model.Build;
import dev.camelia.model.ForwardingSource;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Mirror;
import dev.camelia.model.Problem;
import dev.camelia.model.Shaper;
import dev.camelia.model.Source;
import dev.camelia.model.Text;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets {@code check} try the shaping on a source's first records, since a misspelt field is otherwise just absent. */
public final class ReviewedSource extends ForwardingSource {
    private final ConfiguredShaper shaper;
    private final Clock clock;

    private ReviewedSource(Source inner, ConfiguredShaper shaper, Clock clock) {
        super(inner);
        this.shaper = shaper;
        this.clock = clock;
    }

    public static Source of(Source source, Shaper shaper, Clock clock) {
        return shaper instanceof ConfiguredShaper configured ? new ReviewedSource(source, configured, clock) : source;
    }

    @Override
    public List<Problem> check(Mirror mirror) {
        List<Problem> problems = new ArrayList<>(inner.check(mirror));
        Map<String, IndexSpec> indices =
                inner.indices(mirror).stream().collect(Collectors.toMap(IndexSpec::name, index -> index));
        Set<String> kinds =
                indices.values().stream().map(IndexSpec::kind).collect(Collectors.toCollection(TreeSet::new));
        shaper.kinds().stream()
                .filter(kind -> !kinds.isEmpty() && !kinds.contains(kind))
                .forEach(kind -> problems.add(new Problem(
                        "kinds names " + Text.quote(kind) + ", and no index is of that kind",
                        Spelling.advice(kind, kinds))));

        List<IndexRecord> sample = sample(mirror, clock.instant());
        Set<String> known = sample.stream()
                .flatMap(record -> record.fields().propertyStream())
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
        for (String kind : kinds) {
            List<IndexRecord> own = sample.stream()
                    .filter(record ->
                            requireNonNull(indices.get(record.index())).kind().equals(kind))
                    .toList();
            shaper.sourcesOf(kind)
                    .filter(path -> !own.isEmpty()
                            && sample.stream()
                                    .allMatch(record -> path.in(record.fields()).isEmpty()))
                    .map(path -> new Problem(
                            "fields reads " + Text.quote(path.text()) + ", which none of the first "
                                    + Text.count(sample.size(), "record") + " has",
                            Spelling.nearest(path.text(), known)
                                    .map(name -> "Did you mean " + Text.quote(name) + "?")
                                    .orElse("Check its spelling.")))
                    .filter(problem -> !problems.contains(problem))
                    .forEach(problems::add);
        }
        List<Build> shaped = sample.stream()
                .map(record -> shaper.shape(record, requireNonNull(indices.get(record.index()))))
                .toList();
        if (!shaped.isEmpty() && shaped.stream().allMatch(Build.Gone.class::isInstance)) {
            problems.add(new Problem(
                    "shaping leaves out every one of the first " + Text.count(sample.size(), "record"),
                    "Check the fields and values that the filter names."));
        }
        List<Problem> held = shaped.stream()
                .flatMap(build -> build instanceof Build.Held unshaped ? Stream.of(unshaped.problem()) : Stream.empty())
                .toList();
        if (!held.isEmpty()) {
            problems.add(new Problem(
                    Text.number(held.size()) + " of the first " + Text.count(sample.size(), "record")
                            + " would be held, such as " + held.get(0).cause(),
                    held.get(0).remedy()));
        }
        return problems;
    }
}
