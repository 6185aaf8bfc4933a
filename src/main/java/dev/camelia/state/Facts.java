package dev.camelia.state;

import java.util.Optional;

/** Small named values of a pipeline. */
public final class Facts {
    /** The mirror's current generation. */
    public static final String GENERATION = "generation";
    /** Present while an input is being staged or its changes marked: the entry id after which its entries lie. */
    public static final String STAGED_AFTER = "staged-after";
    /** Present from an input's commit until its changes are marked: their waiver, or -1 if a pass marks them. */
    public static final String MARKS_OWED = "marks-owed";
    /** Present until every unit has been marked: their waiver in the low byte, and above it how often it was asked. */
    public static final String PASS_OWED = "pass-owed";
    /** Present between inputs that were found together, so that nothing is built from half of them. */
    public static final String CATCHING_UP = "catching-up";

    public static final String PAUSED = "paused";

    /** The ids of the lease holder's routes that someone has stopped or suspended, one a line. */
    public static final String STOPPED_ROUTES = "stopped-routes";
    /** Present while a reindex is under way: its steps, as JSON. */
    public static final String REINDEX = "reindex";
    /** The indices that the source last declared: a JSON list of {@link #aboutIndex} names. */
    public static final String DECLARED = "declared";
    /** The serial number up to which an operator has been shown what waits for approval. */
    public static final String SHOWN = "shown";
    /** A digest of the configuration that the lease holder runs. */
    public static final String DEFINITION = "definition";

    private final Sql sql;
    private final long pipeline;

    Facts(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    /** What the names of the facts about one index begin with. */
    public static String aboutIndex(String application, String index) {
        return "index\t" + application + "\t" + index + "\t";
    }

    public void clearAboutIndex(String application, String index) {
        String prefix = aboutIndex(application, index);
        sql.update("DELETE FROM fact WHERE pipeline = ? AND name >= ? AND name < ?", pipeline, prefix, prefix + "~");
    }

    public Optional<String> get(String name) {
        return sql.first(
                "SELECT value FROM fact WHERE pipeline = ? AND name = ?", rs -> rs.getString(1), pipeline, name);
    }

    public boolean has(String name) {
        return get(name).isPresent();
    }

    /** Zero if absent. */
    public long number(String name) {
        return get(name).map(Long::parseLong).orElse(0L);
    }

    public void set(String name, Object value) {
        sql.update(
                "INSERT INTO fact (pipeline, name, value) VALUES (?, ?, ?)"
                        + " ON CONFLICT (pipeline, name) DO UPDATE SET value = excluded.value",
                pipeline,
                name,
                value.toString());
    }

    /** Whether the queue may lack units that have changed. */
    public boolean owesMarks() {
        return sql.exists(
                "SELECT 1 FROM fact WHERE pipeline = ? AND name IN (?, ?, ?)",
                pipeline,
                MARKS_OWED,
                PASS_OWED,
                CATCHING_UP);
    }

    public void owePass(int waiver) {
        set(PASS_OWED, (number(PASS_OWED) + 0x100) | waiver);
    }

    public void clear(String name) {
        sql.update("DELETE FROM fact WHERE pipeline = ? AND name = ?", pipeline, name);
    }
}
