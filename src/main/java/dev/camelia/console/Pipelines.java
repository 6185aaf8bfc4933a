package dev.camelia.console;

import dev.camelia.routes.Roster;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.state.Samples;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** The configured pipelines as pages see them, whichever node runs each. */
final class Pipelines {
    private final Roster roster;
    private final Database database;
    private final Clock clock;

    Pipelines(Roster roster, Database database, Clock clock) {
        this.roster = roster;
        this.database = database;
        this.clock = clock;
    }

    List<String> names() {
        return roster.pipelines().stream().map(Pipeline::name).toList();
    }

    /** The one that is named, or all if the name is empty. */
    List<String> names(String only) {
        return only.isEmpty() ? names() : List.of(named(only).name());
    }

    Pipeline named(String name) {
        return roster.pipelines().stream()
                .filter(pipeline -> pipeline.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }

    PipelineStore store(String name) {
        return database.pipeline(named(name).name());
    }

    Instant now() {
        return clock.instant();
    }

    Standing standing(String name, int holdsOfAKind) {
        Status status = Status.of(store(name), clock, holdsOfAKind);
        return new Standing(
                name,
                status,
                status.behindSince()
                        .map(since -> Duration.between(since, now()))
                        .orElse(Duration.ZERO),
                roster.troubleOf(name));
    }

    /** Newest first. */
    List<RunView> runs(List<String> names, Set<Runs.State> states, long before, int limit) {
        return names.stream()
                .flatMap(name -> store(name).read(tables -> tables.runs().before(before, states, limit)).stream()
                        .map(run -> new RunView(name, run)))
                .sorted(Comparator.comparingLong(RunView::id).reversed())
                .limit(limit)
                .toList();
    }

    List<RunView> latestRuns(List<String> names) {
        return runs(names, EnumSet.allOf(Runs.State.class), Long.MAX_VALUE, 8);
    }

    List<Chart> charts(List<String> names, Samples.Scale scale) {
        Instant now = now();
        List<Samples.Sample> sum = new ArrayList<>(Collections.nCopies(Samples.POINTS, Samples.Sample.NONE));
        for (String name : names) {
            Iterator<Samples.Sample> own = store(name)
                    .read(tables -> tables.samples().until(now, scale))
                    .iterator();
            sum.replaceAll(sample -> sample.plus(own.next()));
        }
        return new Charts(sum, scale, now).all();
    }
}
