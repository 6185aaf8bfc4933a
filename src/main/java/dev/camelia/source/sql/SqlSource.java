package dev.camelia.source.sql;

import dev.camelia.jdbc.ReadPool;
import dev.camelia.model.Address;
import dev.camelia.model.Build;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Marks;
import dev.camelia.model.Mirror;
import dev.camelia.model.Problem;
import dev.camelia.model.Schedule;
import dev.camelia.model.Source;
import dev.camelia.model.Text;
import dev.camelia.model.Watch;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One record for each row of a query. A unit is an id, and is always built from the database as it is now. */
final class SqlSource implements Source {
    /** The unit that stands for rows which cannot be one, so that they are held in plain sight. */
    static final String WITHOUT_ID = "(rows without an id)";

    /** Below 1,000, where Oracle refuses a list and MariaDB turns it into a table. */
    private static final int PAGE = 500;

    private final SqlSettings settings;
    private final String index;
    private final ReadPool pool;
    private final Clock clock;
    private final List<Watch> watches;
    private volatile @Nullable Shape shape;

    SqlSource(SqlSettings settings, String index, Clock clock) {
        this.settings = settings;
        this.index = index;
        this.clock = clock;
        pool = settings.pool();
        List<Watch> all = new ArrayList<>();
        settings.changelog().ifPresent(log -> all.add(new LogWatch(log, settings.poll(), pool, clock)));
        stamps().forEach((name, stamp) ->
                all.add(new StampWatch(name, () -> stamp.apply(shape()), settings, pool, clock)));
        all.add(new Comparison(settings.comparing()));
        watches = List.copyOf(all);
    }

    /** The timestamp and version columns, by the name of their watch. */
    private Map<String, Function<Shape, Stamp>> stamps() {
        Map<String, Function<Shape, Stamp>> stamps = new LinkedHashMap<>();
        settings.updatedAt().ifPresent(column -> stamps.put("updated", now -> Stamp.of(now, column)));
        settings.children()
                .forEach((field, child) -> child.updatedAt()
                        .ifPresent(column -> stamps.put("updated-" + field, now -> Stamp.of(now, field, column))));
        return stamps;
    }

    @Override
    public List<IndexSpec> indices(Mirror mirror) {
        return List.of(IndexSpec.of(index, "records", "", index + "_tmp"));
    }

    @Override
    public void listUnits(Mirror mirror, Consumer<String> units) {
        eachKey(describe(), key -> units.accept(isUsable(key) ? key : WITHOUT_ID));
    }

    private void eachKey(Shape now, Consumer<String> keys) {
        Column id = now.id().at(1);
        pool.each("SELECT " + id.in("q") + " FROM " + now.query().as("q"), row -> keys.accept(id.key(row)));
    }

    static boolean isUsable(String key) {
        return !key.isEmpty() && Address.storable(key);
    }

    @Override
    public void build(List<String> units, Mirror mirror, Instant now, BiConsumer<String, Build> built) {
        Shape known = shape();
        for (int from = 0; from < units.size(); from += PAGE) {
            List<String> keys = units.subList(from, Math.min(units.size(), from + PAGE));
            Page page = read(known, keys);
            keys.forEach(key -> built.accept(key, key.equals(WITHOUT_ID) ? withoutId(known) : page.build(key, index)));
        }
    }

    private Page read(Shape known, List<String> keys) {
        try {
            return pool.snapshot(db -> {
                Page page = new Page();
                page.read(db, known, keys, settings.json());
                return page;
            });
        } catch (Failure e) {
            // The table may have been altered.
            shape = null;
            throw e;
        }
    }

    private Build withoutId(Shape known) {
        AtomicLong rows = new AtomicLong();
        eachKey(known, key -> rows.addAndGet(isUsable(key) ? 0 : 1));
        return rows.get() == 0
                ? new Build.Gone("every row has an id")
                : new Build.Held(new Problem(
                        "the query gives " + Text.count(rows.get(), "row") + " whose "
                                + known.id().name() + " is null, empty or longer than " + Text.number(Address.MAX_BYTES)
                                + " bytes",
                        "Give them ids, or leave them out with WHERE."));
    }

    @Override
    public List<String> explain(String id, Mirror mirror, Instant now) {
        Page page = read(describe(), List.of(id));
        if (page.records().containsKey(id)) {
            // Beside it, a row that the database takes for equal, as 420 for 00420, is another record.
            page.records().keySet().retainAll(List.of(id));
        }
        List<String> sentences = new ArrayList<>();
        page.records().forEach((key, record) -> {
            sentences.add(
                    key.equals(id)
                            ? "The query gives a row with this id."
                            : "The database spells this id " + Text.quote(key) + ", which is the objectID.");
            settings.children()
                    .keySet()
                    .forEach(field -> sentences.add("The query of " + field + " gives it "
                            + Text.count(record.path(field).size(), "row") + "."));
        });
        return sentences.isEmpty()
                ? List.of("The query gives no row whose " + settings.id() + " is " + Text.quote(id)
                        + ": there is none, or the query's conditions leave it out.")
                : sentences;
    }

    @Override
    public List<Problem> check(Mirror mirror) {
        Shape now = describe();
        settings.changelog().ifPresent(log -> LogWatch.open(log, pool, clock));
        List<Stamp> stamps =
                stamps().values().stream().map(stamp -> stamp.apply(now)).toList();
        return new Checkup(pool, now).run(stamps, clock.instant(), keys -> read(now, keys));
    }

    private Shape shape() {
        Shape known = shape;
        return known != null ? known : describe();
    }

    private Shape describe() {
        Shape now = pool.snapshot(db -> Shape.of(settings, db));
        shape = now;
        return now;
    }

    @Override
    public List<Watch> watches() {
        return watches;
    }

    @Override
    public void close() {
        pool.close();
    }

    /**
     * Has every row built and compared with the ledger. Checksums taken here would be cheaper, but blind to a row that
     * was sent and then deleted or changed back between two of them.
     */
    private record Comparison(Schedule schedule) implements Watch {
        @Override
        public String name() {
            return "compare";
        }

        @Override
        public String look(Optional<String> cursor, Marks marks, Consumer<String> notes) {
            marks.everything();
            return "";
        }
    }
}
