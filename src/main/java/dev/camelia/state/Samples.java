package dev.camelia.state;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A pipeline's work over time, added up at each of the charts' scales. Each scale keeps one chart's worth. */
public final class Samples {
    public static final int POINTS = 60;

    public enum Scale {
        MINUTES(Duration.ofMinutes(5)),
        HOUR(Duration.ofHours(1)),
        DAY(Duration.ofDays(1)),
        MONTH(Duration.ofDays(30));

        private final Duration span;

        Scale(Duration span) {
            this.span = span;
        }

        public Duration span() {
            return span;
        }

        public Duration step() {
            return span.dividedBy(POINTS);
        }

        /** The number of the step in which a moment lies. */
        public long stepAt(Instant moment) {
            return moment.toEpochMilli() / step().toMillis();
        }
    }

    /**
     * @param sent writes and deletions
     * @param saved records that were found unchanged
     * @param delay the longest that a change took to become searchable
     */
    public record Sample(long sent, long saved, Duration delay) {
        public static final Sample NONE = new Sample(0, 0, Duration.ZERO);

        public Sample plus(Sample other) {
            return new Sample(sent + other.sent, saved + other.saved, Collections.max(List.of(delay, other.delay)));
        }
    }

    private final Sql sql;
    private final long pipeline;

    Samples(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public void add(Sample sample, Instant now) {
        for (Scale scale : Scale.values()) {
            sql.update(
                    """
                    INSERT INTO sample (pipeline, scale, step, sent, saved, delay) VALUES (?, ?, ?, ?, ?, ?)
                    ON CONFLICT (pipeline, scale, step) DO UPDATE SET sent = sample.sent + excluded.sent, saved = sample.saved + excluded.saved,
                    delay = CASE WHEN excluded.delay > sample.delay THEN excluded.delay ELSE sample.delay END""",
                    pipeline,
                    scale.name(),
                    scale.stepAt(now),
                    sample.sent(),
                    sample.saved(),
                    sample.delay().toMillis());
            sql.update(
                    "DELETE FROM sample WHERE pipeline = ? AND scale = ? AND step <= ?",
                    pipeline,
                    scale.name(),
                    scale.stepAt(now) - POINTS);
        }
    }

    /** {@link #POINTS} samples, of which the last is the present one. */
    public List<Sample> until(Instant now, Scale scale) {
        List<Sample> samples = new ArrayList<>(Collections.nCopies(POINTS, Sample.NONE));
        long first = scale.stepAt(now) - POINTS + 1;
        sql.each(
                "SELECT step, sent, saved, delay FROM sample WHERE pipeline = ? AND scale = ? AND step BETWEEN ? AND ?",
                rs -> samples.set(
                        (int) (rs.getLong(1) - first),
                        new Sample(rs.getLong(2), rs.getLong(3), Duration.ofMillis(rs.getLong(4)))),
                pipeline,
                scale.name(),
                first,
                scale.stepAt(now));
        return samples;
    }
}
