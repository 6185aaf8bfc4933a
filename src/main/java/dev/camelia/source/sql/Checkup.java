package dev.camelia.source.sql;

import dev.camelia.jdbc.Queries;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What the {@code check} command warns of: rows that would be held, and queries too slow to repeat. */
final class Checkup {
    private static final Duration SLOW = Duration.ofMillis(250);

    private final Queries db;
    private final Shape shape;
    private final List<Problem> problems = new ArrayList<>();

    Checkup(Queries db, Shape shape) {
        this.db = db;
        this.shape = shape;
    }

    List<Problem> run(List<Stamp> stamps, Instant now, Consumer<List<String>> build) {
        String id = shape.id().in("q");
        String from = " FROM " + shape.query().as("q");
        List<String> one = keys("SELECT " + id + from + " WHERE " + id + " IS NOT NULL ORDER BY 1"
                + db.dialect().limit(1));
        if (one.isEmpty()) {
            warn("the query gives no row with an id", "Check its conditions, and that url names the right database.");
        }
        long unnamed = db.number("SELECT COUNT(*)" + from + " WHERE " + id + " IS NULL");
        if (unnamed > 0) {
            warn(
                    "the query gives " + Text.count(unnamed, "row") + " without an id",
                    "Give them ids, or leave them out with WHERE.");
        }
        List<String> repeated = keys("SELECT " + id + from + " WHERE " + id + " IS NOT NULL GROUP BY " + id
                + " HAVING COUNT(*) > 1 ORDER BY 1" + db.dialect().limit(5));
        if (!repeated.isEmpty()) {
            warn(
                    "the query gives several rows for one id, as for " + Text.some(repeated, repeated.size()),
                    "Make it give one, and move the repeated columns to a query under children.");
        }
        warnIfSlow(() -> build.accept(one), "reading one row", "Index the id column and each child's parent column.");
        for (Stamp stamp : stamps) {
            String name = stamp.column().name();
            warnIfSlow(
                    () -> stamp.highest(db, now),
                    "finding the highest " + name,
                    "Index that column, or poll less often.");
            if (stamp.column().type() == ColumnType.DATE) {
                warn(
                        name + " has no time of day, so most changes wait for the next comparison",
                        "Use a timestamp or version column.");
            }
        }
        return problems;
    }

    private List<String> keys(String sql) {
        return db.list(sql, shape.id().at(1)::key);
    }

    // The first run pays for loading classes and caches.
    private void warnIfSlow(Runnable work, String what, String remedy) {
        work.run();
        long start = System.nanoTime();
        work.run();
        Duration taken = Duration.ofNanos(System.nanoTime() - start);
        if (taken.compareTo(SLOW) > 0) {
            warn(what + " takes " + Text.duration(taken), remedy);
        }
    }

    private void warn(String cause, String remedy) {
        problems.add(new Problem(cause, remedy));
    }
}
