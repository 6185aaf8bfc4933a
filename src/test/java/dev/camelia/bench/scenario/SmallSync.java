package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.baseline.EmptyApplication;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@code sync} costs when start-up is all there is to it. */
public final class SmallSync implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", 100);
        // The marker says that the file is complete, as an exporter that wants no waiting would.
        Files.createFile(Path.of(feed.snapshot() + ".done"));
        Path folder = bench.folder("empty");
        String classPath = classPath(folder);
        Function<String, List<String>> options = sharing -> List.of(
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-Xlog:disable",
                sharing + folder.resolve("classes.jsa"),
                "-cp",
                classPath);
        // Both sides write their class-data archives in a run that does not count.
        bench.java(options.apply("-XX:ArchiveClassesAtExit="), EmptyApplication.class)
                .seconds();
        assertThat(folder.resolve("classes.jsa")).exists();
        feed.firstSync().run();
        List<Samples> times = bench.interleave(
                feed.firstSync(),
                () -> bench.java(options.apply("-XX:SharedArchiveFile="), EmptyApplication.class)
                        .seconds());
        return List.of(
                Result.atMost("sync of 100 records", times.get(0), "Empty Spring Boot and Camel", times.get(1), 1.5));
    }

    // Classes can be shared only from jars. Libraries that an empty application would not have are left out.
    private static String classPath(Path folder) throws IOException {
        String entry = EmptyApplication.class.getName().replace('.', '/') + ".class";
        Path jar = folder.resolve("empty.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                InputStream in = ClassLoader.getSystemResourceAsStream(entry)) {
            out.putNextEntry(new JarEntry(entry));
            in.transferTo(out);
        }
        Stream<String> libraries = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(
                        path -> Path.of(path)
                                .getFileName()
                                .toString()
                                .matches(
                                        "(camel-(?!quartz|yaml|test|management-\\d).*|spring-(core|beans|context|aop|expression|tx|boot|boot-autoconfigure)-\\d.*"
                                                + "|(slf4j|jul-to|log4j|logback|commons-logging|snakeyaml|micrometer-(obs|com)|jakarta|jspecify).*)\\.jar"));
        return Stream.concat(Stream.of(jar.toString()), libraries).collect(Collectors.joining(File.pathSeparator));
    }
}
