package dev.camelia.model;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What does not work right now, by the part that it concerns. Kept in memory, since the disk may be the trouble. */
public final class Troubles {
    /** @param lasting whether it takes a person to mend, so that a one-off command need not wait */
    public record Trouble(Problem problem, boolean lasting) {}

    private static final Logger LOG = LoggerFactory.getLogger(Troubles.class);

    private final String pipeline;
    private final Map<String, Trouble> troubles = new ConcurrentHashMap<>();

    public Troubles(String pipeline) {
        this.pipeline = pipeline;
    }

    public void report(String part, Problem problem, boolean lasting) {
        // A database that is down fails every part that asks it, which is one piece of news.
        boolean isNews;
        synchronized (troubles) {
            isNews = troubles.values().stream()
                    .noneMatch(known -> known.problem().equals(problem));
            troubles.put(part, new Trouble(problem, lasting));
        }
        if (isNews) {
            LOG.warn("{}: {}", pipeline, problem);
        }
    }

    /** An exception that is no {@link Failure} is a defect, so its stack trace is logged once. */
    public void report(String part, Throwable thrown, boolean lasting) {
        Problem problem = Failure.problemOf(thrown);
        if (problem.remedy().isEmpty() && !has(part)) {
            LOG.error("{}: unexpected failure in {}", pipeline, part, thrown);
        }
        // Waiting mends no mistake in the configuration.
        report(
                part,
                problem,
                lasting
                        || Failure.within(thrown)
                                .filter(BadUsage.class::isInstance)
                                .isPresent());
    }

    public void clear(String part) {
        if (troubles.remove(part) != null) {
            LOG.info("{}: {} works again", pipeline, part);
        }
    }

    /** Something that takes a person to mend, if there is any. */
    public Optional<Problem> lasting() {
        return all().values().stream()
                .filter(Trouble::lasting)
                .map(Trouble::problem)
                .findFirst();
    }

    /** Each one on a line; empty if there is none. */
    public String told() {
        return all().values().stream()
                .map(trouble -> trouble.problem().toString())
                .distinct()
                .collect(Collectors.joining("\n"));
    }

    public boolean has(String part) {
        return troubles.containsKey(part);
    }

    public NavigableMap<String, Trouble> all() {
        return new TreeMap<>(troubles);
    }
}
