package dev.camelia.campaign;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.demo.ShopExports;
import dev.camelia.model.Json;
import dev.camelia.testing.Blobs;
import dev.camelia.testing.MariaDb;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One producer for each kind of source. */
final class Producers {
    private static final int SIZE = 300;

    private static final int GROUPS = 8;
    /** Older files expire, as they do in a real outbox. */
    private static final int KEPT = 1000;

    private Producers() {}

    /** Deltas, and now and then a new snapshot, which may be left cut off for a while. */
    static final class FeedFiles implements Producer {
        private static final String JOIN = "join: {brands: {file: feed/brands.json, key: name, match: brand}}\n";

        private final Shop shop;
        private final Map<String, ObjectNode> catalog = new TreeMap<>();
        private int files;

        FeedFiles(Shop shop) {
            this.shop = shop;
            IntStream.range(0, SIZE).forEach(number -> put(number, 1));
            shop.write("feed/full/catalog.json", catalog.values().toString());
            shop.write("feed/changes/0.json", "[]");
            rankBrands(0);
        }

        @Override
        public String name() {
            return "feed";
        }

        @Override
        public String yaml() {
            return JOIN + "source: {type: feed, snapshots: feed/full, deltas: feed/changes}";
        }

        @Override
        public synchronized String freshYaml() {
            shop.write("latest/feed.json", catalog.values().toString());
            return JOIN + "source: {type: feed, snapshots: latest/feed.json}";
        }

        private void rankBrands(int rank) {
            shop.write("feed/brands.json", "[{\"name\": 1, \"rank\": 1}, {\"name\": 2, \"rank\": " + rank + "}]");
        }

        private ObjectNode put(int number, int price) {
            return catalog.merge(
                    "P" + number,
                    Json.object()
                            .put("objectID", "P" + number)
                            .put("price", price)
                            .put("brand", price),
                    (old, fresh) -> fresh);
        }

        @Override
        public synchronized void change(Random random) {
            shop.write(nextName(), delta(random));
            if (random.nextInt(5) == 0) {
                rankBrands(random.nextInt(3));
            }
        }

        private String nextName() {
            shop.path("feed/changes/" + (files - KEPT) + ".json").toFile().delete();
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

    /** An archive has all prices or all stock of a group of styles, so each group's last two are its whole truth. */
    static final class SfccOutbox implements Producer {
        private final Shop shop;
        private final ShopExports exports = new ShopExports(GROUPS * 3, false);
        private final Map<String, Integer> archives = new HashMap<>();

        SfccOutbox(Shop shop) {
            this.shop = shop;
            exports.writeFull(shop.path("sfcc/full/site.zip"), Instant.now());
            for (int group = 0; group < GROUPS; group++) {
                drop("prices", group, 0);
                drop("stock", group, 1);
            }
        }

        @Override
        public String name() {
            return "sfcc";
        }

        @Override
        public String yaml() {
            return yaml("sfcc");
        }

        @Override
        public String freshYaml() {
            // Times that run against the numbers would read as a numbering that started again.
            long now = System.currentTimeMillis();
            for (String kind : archives.keySet()) {
                Stream.of(shop.path("latest/" + kind).toFile().listFiles()).forEach(file -> file.setLastModified(now));
            }
            return yaml("latest");
        }

        private static String yaml(String outbox) {
            return """
                    index-prefix: shop
                    source: {type: sfcc, full: sfcc/full, deltas: [%1$s/prices, %1$s/stock]}
                    settings: {searchableAttributes: [name]}""".formatted(outbox);
        }

        @Override
        public void change(Random random) {
            if (random.nextInt(4) == 0) {
                drop(random.nextBoolean() ? "prices" : "stock", random.nextInt(GROUPS), random.nextInt(3));
            }
        }

        private void drop(String kind, int group, int level) {
            List<Integer> styles = List.of(group, GROUPS + group, 2 * GROUPS + group);
            Path latest = shop.path("latest/%s/%06d.zip".formatted(kind, group + 1));
            if (kind.equals("prices")) {
                exports.writeSale(latest, Instant.now(), styles, 70 + 10 * level, List.of("USD", "EUR"));
            } else {
                exports.writeStock(latest, Instant.now(), styles, 12 * level);
            }
            int number = archives.merge(kind, 1, Integer::sum);
            try {
                shop.write("sfcc/%s/%06d.zip".formatted(kind, number), Files.readAllBytes(latest));
                Files.deleteIfExists(shop.path("sfcc/%s/%06d.zip".formatted(kind, number - KEPT / 5)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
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
