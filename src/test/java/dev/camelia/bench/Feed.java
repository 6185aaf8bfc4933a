package dev.camelia.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** A {@code feed} pipeline over the made-up catalog. Its name is also the name of its index. */
public final class Feed {
    private final Bench bench;
    private final String name;
    private final int size;
    private final Path folder;
    private Contents contents;

    public Feed(Bench bench, String name, int size) throws IOException {
        this.bench = bench;
        this.name = name;
        this.size = size;
        folder = bench.folder(name);
        Files.createDirectories(snapshot().getParent());
        Files.createDirectories(deltas());
        rewrite(number -> 0);
    }

    public String name() {
        return name;
    }

    public int size() {
        return size;
    }

    public Path snapshot() {
        return folder.resolve("full/catalog.ndjson");
    }

    public Path deltas() {
        return folder.resolve("changes");
    }

    /** Replaces the snapshot. */
    public void rewrite(IntUnaryOperator revisionOf) throws IOException {
        contents = Catalog.write(snapshot(), size, revisionOf);
    }

    public Contents contents() {
        return contents;
    }

    public String yaml() {
        return "%s: {index: %s, source: {type: feed, snapshots: \"%s\", deltas: \"%s\"}}\n"
                .formatted(name, name, snapshot().getParent(), deltas());
    }

    /** Times a command with this as the only pipeline, and checks the index. */
    public double camelia(String command) throws Exception {
        bench.configure(yaml());
        return checked(bench.camelia(command));
    }

    /** Times a baseline that takes the stand-in's address, the index, the file and these arguments, and checks the index. */
    public double baseline(Class<?> main, Object... more) throws Exception {
        return checked(bench.baseline(
                main,
                Stream.concat(Stream.of(bench.algolia().url(), name, snapshot()), Arrays.stream(more))
                        .toArray()));
    }

    /** A first {@code sync}, into an empty application. */
    public Trial firstSync() {
        return () -> {
            bench.reset();
            return camelia("sync");
        };
    }

    /** A baseline's load into an empty application. */
    public Trial firstLoad(Class<?> main, Object... more) {
        return () -> {
            bench.reset();
            return baseline(main, more);
        };
    }

    private double checked(Program program) throws Exception {
        double seconds = program.seconds();
        bench.check(name, contents);
        return seconds;
    }
}
