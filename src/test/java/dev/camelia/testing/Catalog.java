package dev.camelia.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A feed of products with prices, written as JSON files whose times rise, and what its index should then hold. */
public final class Catalog {
    public static final String PIPELINE = """
            shop:
              source: {type: feed, snapshots: full, deltas: changes}
            """;

    private final Shop shop;
    private final String full;
    private final Map<String, ObjectNode> products = new TreeMap<>();
    private Instant time = Instant.now().minus(Duration.ofDays(1));
    private int files;

    public Catalog(Shop shop) {
        this(shop, "full");
    }

    public Catalog(Shop shop, String full) {
        this.shop = shop;
        this.full = full;
        shop.write("changes/.keep", "");
    }

    public static ObjectNode product(String id, int price) {
        return Json.object().put("objectID", id).put("name", "Product " + id).put("price", price);
    }

    public Map<String, ObjectNode> products() {
        return products;
    }

    /** Exports products P-0, P-1 and so on, each at 10. */
    public Catalog export(int count) {
        products.clear();
        IntStream.range(0, count).forEach(i -> products.put("P-" + i, product("P-" + i, 10)));
        return export();
    }

    public Catalog export() {
        List<ObjectNode> rows = new ArrayList<>(products.values());
        Collections.shuffle(rows, new Random(files));
        write(full + "/export.json", rows);
        return this;
    }

    public Catalog change(String id, int price) {
        return change(product(id, price));
    }

    public Catalog change(ObjectNode... changed) {
        Stream.of(changed)
                .forEach(product -> products.put(product.path("objectID").asText(), product));
        write("changes/" + ++files + ".json", List.of(changed));
        return this;
    }

    public Catalog delete(String... ids) {
        products.keySet().removeAll(Set.of(ids));
        write(
                "changes/" + ++files + ".json",
                Stream.of(ids)
                        .map(id -> Json.object().put("objectID", id).put("_deleted", true))
                        .toList());
        return this;
    }

    private void write(String name, List<ObjectNode> rows) {
        time = time.plusSeconds(1);
        try {
            Path file =
                    Files.write(shop.path(".upload"), Json.bytes(Json.array().addAll(rows)));
            Files.setLastModifiedTime(file, FileTime.from(time));
            Files.createDirectories(shop.path(name).getParent());
            Files.move(file, shop.path(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
