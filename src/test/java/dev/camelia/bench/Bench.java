package dev.camelia.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.local.LocalAlgolia;
import dev.camelia.testing.Algolia;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** What a scenario works with: a scratch folder, the stand-in in its own process, and ways to start contenders. */
public final class Bench implements AutoCloseable {
    /** What a request costs unless a scenario says otherwise. */
    public static final Duration LATENCY = Duration.ofMillis(50);

    private static final String HEAP = "-Xmx256m";
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private final int records;
    private final int runs;
    private final List<String> paths;
    private final List<String> failures = new ArrayList<>();
    private final Optional<Path> launcher;
    private final Path folder;
    private final List<Program> programs = new CopyOnWriteArrayList<>();
    private Algolia algolia;

    Bench(int records, int runs, List<String> paths, Optional<Path> launcher, Path scratch) throws IOException {
        this.paths = paths;
        this.records = records;
        this.runs = runs;
        this.launcher = launcher;
        folder = Files.createTempDirectory(Files.createDirectories(scratch), "run")
                .toAbsolutePath();
    }

    /** The size asked for. A scenario scales its input by it. */
    public int records() {
        return records;
    }

    public int runs() {
        return runs;
    }

    /** The parts of a scenario that were asked for; empty for all. */
    public List<String> paths() {
        return paths;
    }

    /** Fails the benchmark for one part of a scenario, whose other parts go on. */
    public void failed(String part, Throwable cause) {
        System.err.println(part + " failed: " + cause);
        failures.add(part);
    }

    List<String> failures() {
        return failures;
    }

    /** An empty folder of this name, which is removed with the rest when the scenario ends. */
    public Path folder(String name) throws IOException {
        FileSystemUtils.deleteRecursively(folder.resolve(name));
        return Files.createDirectories(folder.resolve(name));
    }

    /** The stand-in, started on first use with {@link #LATENCY}. */
    public Algolia algolia() throws IOException {
        return algolia != null ? algolia : startAlgolia(false);
    }

    /** Starts a stand-in that keeps only digests, for more records than fit in memory. Call it before anything else. */
    public Algolia digestOnlyAlgolia() throws IOException {
        return startAlgolia(true);
    }

    private Algolia startAlgolia(boolean digestOnly) throws IOException {
        Program server = java(
                List.of(
                        "-XX:+UseSerialGC",
                        "-XX:MaxRAMPercentage=40",
                        "-XX:InitialRAMPercentage=15",
                        // Records are kept, so they are copied once, to pages that are cheap to get.
                        "-XX:MaxTenuringThreshold=0",
                        "-Xmn128m",
                        "-XX:+UseTransparentHugePages",
                        "-XX:+AlwaysPreTouch",
                        "-cp",
                        CLASS_PATH),
                StandIn.class,
                digestOnly);
        Pattern address = Pattern.compile("(http://\\S+)\\R");
        server.until(
                Duration.ofMillis(20), () -> address.matcher(server.output()).find());
        algolia = Algolia.at(URI.create(address.matcher(server.output())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1)));
        warmUp();
        algolia.latency(LATENCY);
        return algolia;
    }

    /** Or the first contender would share the cores with the stand-in's compiler. */
    private void warmUp() {
        String batch = IntStream.range(0, 1000)
                .mapToObj(number -> "{\"action\":\"updateObject\",\"body\":" + Catalog.record(number, 0) + "}")
                .collect(Collectors.joining(",", "{\"requests\":[", "]}"));
        for (int sent = 0; sent < Math.min(records / 5, 200_000); sent += 1000) {
            algolia.call("POST", "/1/indexes/warm-up/batch", batch);
        }
        algolia.call("DELETE", "/1/indexes/warm-up", "");
    }

    /** Removes all indices, the counts and Camelia's state, so that the next run is a first one. */
    public void reset() throws IOException {
        for (String index : algolia().indices()) {
            // A replica can be deleted only once its primary is gone.
            if (!algolia.indexSettings(index).has("primary")) {
                algolia.call("DELETE", "/1/indexes/" + index, "");
            }
        }
        algolia.indices().forEach(index -> algolia.call("DELETE", "/1/indexes/" + index, ""));
        algolia.call("POST", "/local/collect", "");
        algolia.resetCounts();
        folder("state");
    }

    /** Writes the configuration that {@link #camelia} uses: the state, the stand-in, and this YAML under {@code pipelines}. */
    public void configure(String pipelines) throws IOException {
        configure("state", "", pipelines);
    }

    /** @param sending further keys of the {@code algolia} block, each followed by a comma */
    public void configure(String state, String sending, String pipelines) throws IOException {
        Files.writeString(folder.resolve("camelia.yml"), """
                state: "%s"
                server: {port: 0}
                algolia: {%sapp-id: %s, api-key: %s, url: "%s"}
                pipelines:
                %s""".formatted(
                        state,
                        sending,
                        LocalAlgolia.APP_ID,
                        LocalAlgolia.ADMIN_KEY,
                        algolia().url(),
                        pipelines.indent(2)));
    }

    /** Starts a command, such as {@code camelia("sync").seconds()}. JAVA_OPTS reaches it, for a profiler. */
    public Program camelia(String... arguments) throws IOException {
        String options = (HEAP + " " + Objects.toString(System.getenv("JAVA_OPTS"), "")).strip();
        List<String> command = new ArrayList<>();
        if (launcher.isPresent()) {
            command.add(launcher.get().toAbsolutePath().toString());
        } else {
            command.add(JAVA);
            command.addAll(List.of(options.split("\\s+", -1)));
            command.addAll(List.of("-XX:+UseSerialGC", "-cp", CLASS_PATH, "dev.camelia.app.Main"));
        }
        command.addAll(List.of(arguments));
        command.addAll(List.of("--config", folder.resolve("camelia.yml").toString()));
        return start("camelia-" + arguments[0], command, Map.of("JAVA_OPTS", options));
    }

    /** Starts a baseline's {@code main}, with the same heap as Camelia. */
    public Program baseline(Class<?> main, Object... arguments) throws IOException {
        return java(List.of(HEAP, "-XX:+UseSerialGC", "-cp", CLASS_PATH), main, arguments);
    }

    /** Starts a {@code main} with just these options, which must give the class path. */
    public Program java(List<String> options, Class<?> main, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(options);
        command.add(main.getName());
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        return start(main.getSimpleName(), command, Map.of());
    }

    private Program start(String name, List<String> command, Map<String, String> environment) throws IOException {
        Program program = new Program(command, environment, folder.resolve(name + "-" + programs.size() + ".log"));
        programs.add(program);
        return program;
    }

    /** Runs the trials in turn, round after round, so that a slow spell of the machine falls on all of them. */
    public List<Samples> interleave(Trial... trials) throws Exception {
        List<List<Double>> values = Stream.<List<Double>>generate(ArrayList::new)
                .limit(trials.length)
                .toList();
        for (int round = 1; round <= runs; round++) {
            System.err.printf("  round %d of %d:", round, runs);
            for (int i = 0; i < trials.length; i++) {
                double value = trials[i].run();
                values.get(i).add(value);
                System.err.printf(Locale.ROOT, " %.3f", value);
            }
            System.err.println();
        }
        return values.stream().map(Samples::new).toList();
    }

    /** Fails the scenario unless the index holds exactly these records, so that a fast wrong answer does not count. */
    public void check(String index, Contents expected) throws IOException {
        assertThat(Contents.of(algolia(), index)).as("the records in %s", index).isEqualTo(expected);
    }

    @Override
    public void close() {
        programs.forEach(Program::close);
        FileSystemUtils.deleteRecursively(folder.toFile());
    }
}
