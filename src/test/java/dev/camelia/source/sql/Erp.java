package dev.camelia.source.sql;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Report;
import dev.camelia.model.Watch;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Databases;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import dev.camelia.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** A database with one {@code sql} pipeline on it, stepped by hand. */
final class Erp implements AutoCloseable {
    final TestDatabase database;
    final Algolia algolia = Algolia.start();
    final TestClock clock = new TestClock(Instant.parse("2027-03-01T12:00:00Z"));
    final Shop shop;
    private Rig rig;

    Erp(Databases kind, Path folder) {
        database = kind.fresh();
        shop = new Shop(folder, algolia);
    }

    /** @param source the settings beside the type and the login */
    Erp configure(String source) {
        shop.pipelines("""
                parts:
                  source:
                    type: sql
                    url: "%s"
                    user: %s
                    password: %s
                %s""".formatted(database.url(), TestDatabase.USER, TestDatabase.PASSWORD, source.indent(4)));
        return this;
    }

    Rig rig() {
        if (rig == null) {
            rig = new Rig(shop, "parts", clock);
        }
        return rig;
    }

    /** What the sync command does: every watch, the comparison included. */
    Report sync() {
        return rig().sync();
    }

    /** What the service does between two comparisons. Returns whether anything was built. */
    boolean poll() {
        rig().engine().pipeline().source().watches().stream()
                .map(Watch::name)
                .filter(name -> !name.equals("compare"))
                .forEach(rig().engine().watches()::look);
        boolean built = false;
        while (rig().step()) {
            built = true;
            clock.advance(Duration.ofMillis(1));
        }
        return built;
    }

    Map<String, ObjectNode> records() {
        return algolia.records("parts");
    }

    /** One field of every live record, as JSON, by objectID. */
    Map<String, String> live(String field) {
        Map<String, String> values = new TreeMap<>();
        records().forEach((id, record) -> values.put(id, record.path(field).toString()));
        return values;
    }

    @Override
    public void close() {
        if (rig != null) {
            rig.close();
        }
        algolia.close();
        database.close();
    }
}
