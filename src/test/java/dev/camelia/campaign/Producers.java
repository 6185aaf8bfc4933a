package dev.camelia.campaign;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.demo.DemoShop;
import dev.camelia.model.Json;
import dev.camelia.testing.Blobs;
import dev.camelia.testing.MariaDb;
import dev.camelia.testing.Shop;
import java.time.Clock;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One producer for each kind of source. */
final class Producers {
    private static final int SIZE = 300;

    private Producers() {}

    /** Deltas, and now and then a new snapshot, which may be left cut off for a while. */
    static final class FeedFiles implements Producer {
        private final Shop shop;
        private final Map<String, ObjectNode> catalog = new TreeMap<>();
        private int files;

        FeedFiles(Shop shop) {
            this.shop = shop;
            IntStream.range(0, SIZE).forEach(number -> put(number, 1));
            shop.write("feed/full/catalog.json", catalog.values().toString());
            shop.write("feed/changes/0.json", "[]");
        }

        @Override
        public String name() {
            return "feed";
        }

        @Override
        public String yaml() {
            return "source: {type: feed, snapshots: feed/full, deltas: feed/changes}";
        }

        private ObjectNode put(int number, int price) {
            return catalog.merge(
                    "P" + number,
                    Json.object().put("objectID", "P" + number).put("price", price),
                    (old, fresh) -> fresh);
        }

        @Override
        public synchronized void change(Random random) {
            shop.write(nextName(), delta(random));
        }

        private String nextName() {
            return "feed/changes/" + ++files + ".json";
        }

        // Few products and few prices, so that a record often returns to what it was.
        private String delta(Random random) {
            return random.ints(0, 30)
                    .distinct()
                    .limit(3)
                    .mapToObj(number -> random.nextInt(4) == 0 && catalog.remove("P" + number) != null
                            ? Json.object().put("objectID", "P" + number).put("_deleted", true)
                            : put(number, 1 + random.nextInt(3)))
                    .toList()
                    .toString();
        }

        /** Writes half of a delta or a snapshot. Returns what completes it. */
        synchronized Runnable cutOff(Random random) {
            if (random.nextBoolean()) {
                String name = nextName();
                String whole = delta(random);
                shop.write(name, whole.substring(0, whole.length() / 2));
                return () -> shop.write(name, whole);
            }
            shop.write("feed/full/catalog.json", catalog.values().toString().substring(0, 1000));
            return () -> {
                synchronized (this) {
                    shop.write("feed/full/catalog.json", catalog.values().toString());
                }
            };
        }
    }

    static Producer sfcc(Shop shop) {
        DemoShop demo = DemoShop.create(shop.path(""), Clock.systemUTC());
        // Each archive is read again by every fresh build, so they come more rarely.
        return new Simple("sfcc", demo.pipelineYaml(), random -> {
            if (random.nextInt(5) == 0) {
                demo.step();
            }
        });
    }

    static Producer kontent(Shop shop) {
        IntStream.range(0, 100)
                .forEach(number ->
                        shop.write("blobs/a" + number + ".json", Blobs.initialize("a" + number, Blobs.pieces(3))));
        return new Simple("kontent", "source: {type: kontent, blobs: blobs}", random -> {
            String name = "a" + random.nextInt(10);
            shop.write(
                    "blobs/" + name + ".json",
                    random.nextInt(5) == 0
                            ? Blobs.delete(name)
                            : Blobs.update(name, Blobs.pieces(1 + random.nextInt(4))));
        });
    }

    /** Without the periodic comparison, which would cover for a lost change. */
    static Producer sql(MariaDb database) {
        database.execute(
                "CREATE TABLE parts (id INT PRIMARY KEY, price INT) SELECT seq AS id, 1 AS price FROM seq_1_to_" + SIZE,
                "CREATE TABLE log (version SERIAL, id INT)",
                "CREATE TRIGGER logged AFTER UPDATE ON parts FOR EACH ROW INSERT INTO log (id) VALUES (NEW.id)");
        return new Simple(
                "sql",
                "source: {type: sql, url: \"%s\", query: SELECT * FROM parts WHERE price > 0, changelog: log, compare: 7d}"
                        .formatted(database.ownerUrl()),
                random -> database.execute("UPDATE parts SET price = %d WHERE id = %d"
                        .formatted(random.nextInt(4), 1 + random.nextInt(30))));
    }

    private record Simple(String name, String yaml, Consumer<Random> edit) implements Producer {
        @Override
        public void change(Random random) {
            edit.accept(random);
        }
    }
}
