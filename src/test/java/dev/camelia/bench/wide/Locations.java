package dev.camelia.bench.wide;

import dev.camelia.bench.Bench;
import dev.camelia.bench.wide.Workload.Timing;
import dev.camelia.testing.Drop;
import dev.camelia.testing.WebDavDrop;
import java.nio.file.Files;
import java.nio.file.Path;

/** First syncs of plain NDJSON from the servers that the tests have, which share the machine. */
final class Locations {
    private Locations() {}

    interface Server {
        Drop start(Path folder) throws Exception;
    }

    static Workload of(Server server) {
        return (bench, size) -> {
            try (Drop drop = server.start(bench.folder("server").resolve("in"))) {
                return sync(bench, size, drop, drop.place());
            }
        };
    }

    static Timing oneUrl(Bench bench, int size) throws Exception {
        try (WebDavDrop drop = new WebDavDrop(bench.folder("server").resolve("in"))) {
            return sync(bench, size, drop, drop.place("catalog.ndjson"));
        }
    }

    private static Timing sync(Bench bench, int size, Drop drop, String place) throws Exception {
        Input input = Input.of(bench, Format.NDJSON, size, Products::nested);
        drop.put("catalog.ndjson", Files.readAllBytes(input.file()));
        Timing timing = input.sync(bench, "snapshots: " + place, "settle: 1ms");
        drop.remove("catalog.ndjson");
        return timing;
    }
}
