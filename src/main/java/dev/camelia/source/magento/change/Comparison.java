package dev.camelia.source.magento.change;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Checksums;
import dev.camelia.jdbc.Checksums.Probe;
import dev.camelia.model.Json;
import dev.camelia.model.Marks;
import dev.camelia.model.Schedule;
import dev.camelia.model.Watch;
import dev.camelia.source.magento.shop.Ids;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.Unit.Kind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Compares checksums of every row that a record depends on, which finds what no changelog tells. */
public final class Comparison implements Watch {
    private static final Duration SHORTEST_REST = Duration.ofSeconds(5);

    /** Unless it has a schedule, it rests this many times as long as it took. */
    private static final int REST = 19;

    private static final int IDS_A_QUERY = 5000;

    /** With more changed ranges than this, a pass is less work, and leaves room for urgent changes. */
    private static final int MOST_IDS = 50_000;

    private final Watched watched;
    private final Optional<Schedule> schedule;
    private final Clock clock;
    private volatile Instant due = Instant.MIN;
    private final AtomicBoolean hurried = new AtomicBoolean();

    public Comparison(Watched watched, Optional<Schedule> schedule, Clock clock) {
        this.watched = watched;
        this.schedule = schedule;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "comparison";
    }

    @Override
    public Schedule schedule() {
        return schedule.orElse(new Schedule.Every(SHORTEST_REST));
    }

    @Override
    public boolean isDue() {
        return schedule.isPresent() || hurried.get() || !clock.instant().isBefore(due);
    }

    @Override
    public boolean isSlow() {
        return true;
    }

    /** Cuts its rest short. Returns false if it keeps to a schedule, and so cannot. */
    boolean hurry() {
        hurried.set(true);
        return schedule.isEmpty();
    }

    @Override
    public String look(Optional<String> cursor, Marks marks, Consumer<String> notes) {
        hurried.set(false);
        Instant start = clock.instant();
        try {
            // The first look holds up a sync or a start. Later ones can take their time.
            int atOnce = due.equals(Instant.MIN) ? 2 : 1;
            return new Look(watched.shop(), Json.parse(cursor.orElse("{}")), marks, atOnce).run();
        } finally {
            Instant end = clock.instant();
            due = end.plus(Duration.between(start, end).multipliedBy(REST));
        }
    }

    /** @param name of its sums in the cursor */
    private record Part(String name, List<Probe> probes, long atLeast, Consumer<List<Long>> changed) {}

    private static final class Look {
        private final Shop shop;
        private final JsonNode before;
        private final Marks marks;
        private final Fanout fanout;
        private final ObjectNode after = Json.object();

        private final int atOnce;

        Look(Shop shop, JsonNode before, Marks marks, int atOnce) {
            this.atOnce = atOnce;
            this.shop = shop;
            this.before = before;
            this.marks = marks;
            fanout = new Fanout(shop, marks);
        }

        String run() {
            Probes probes = new Probes(shop);
            markLogged();
            long skus = before.has("products")
                    ? 0
                    : shop.tables()
                            .number("SELECT COUNT(*) FROM "
                                    + shop.products().table().current());
            List<Part> parts = new ArrayList<>(List.of(
                    new Part("products", probes.products(), skus, fanout::products),
                    new Part("counted", probes.counted(), skus, fanout::countedProducts),
                    new Part("categories", probes.categories(), 0, ids -> fanout.units(Kind.CATEGORY, ids)),
                    new Part("tree", probes.tree(), 0, fanout::subtrees)));
            boolean pages = shop.any(store -> store.content().pages());
            if (pages) {
                parts.add(new Part("pages", probes.pages(), 0, fanout::pages));
            }
            Set<String> changed = compare(parts);
            if (changed.contains("products") || changed.contains("counted")) {
                fanout.sections();
            }
            if (pages && differs("blocks", probes.blocks())) {
                fanout.allPages();
            }
            if (differs("labels", probes.labels())) {
                marks.everything();
            }
            return after.toString();
        }

        /**
         * A row that was changed, built and changed back has its old checksum. So what was logged since the last
         * comparison is built once more.
         */
        private void markLogged() {
            Shop listed = shop.withTablesListedAgain();
            for (Log log : Log.present(listed)) {
                String table = "{" + log.table() + "}";
                long last = listed.tables().number("SELECT MAX(version_id) FROM " + table);
                long seen = before.path(log.table()).asLong(last);
                after.put(log.table(), last);
                if (last > seen) {
                    List<Long> ids = listed.tables()
                            .list(
                                    "SELECT DISTINCT entity_id FROM " + table
                                            + " WHERE version_id > ? AND version_id <= ? LIMIT " + MOST_IDS,
                                    row -> row.getLong(1),
                                    seen,
                                    last);
                    Ids.inPages(ids, IDS_A_QUERY, page -> log.mark(fanout, page));
                }
            }
        }

        /** Marks what changed, and names the parts that did. */
        private Set<String> compare(List<Part> parts) {
            List<Checksums.Comparison> found = Checksums.compare(
                    shop.tables(),
                    parts.stream()
                            .map(part -> new Checksums.Subject(
                                    part.probes,
                                    Optional.ofNullable(before.path(part.name).textValue()),
                                    part.atLeast))
                            .toList(),
                    atOnce);
            Set<String> changed = new HashSet<>();
            for (int i = 0; i < parts.size(); i++) {
                if (mark(parts.get(i), found.get(i))) {
                    changed.add(parts.get(i).name);
                }
            }
            return changed;
        }

        private boolean mark(Part part, Checksums.Comparison found) {
            after.put(part.name, found.cursor());
            List<Long> ids = found.ids().limit(MOST_IDS).boxed().toList();
            if (found.first() || ids.size() == MOST_IDS) {
                marks.everything();
            } else {
                Ids.inPages(ids, IDS_A_QUERY, part.changed);
            }
            return !ids.isEmpty();
        }

        private boolean differs(String name, List<Probe> probes) {
            String sum = Checksums.whole(shop.tables(), probes);
            after.put(name, sum);
            return before.has(name) && !before.path(name).asText().equals(sum);
        }
    }
}
