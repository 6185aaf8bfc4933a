package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The service in a process of its own, which can be killed, frozen and woken. */
public final class Node implements AutoCloseable {
    private final Process process;
    private final Path log;
    private final int logStart;

    /** @param options for the JVM */
    public Node(Shop shop, String name, String... options) {
        this(shop, name, "dev.camelia.app.Main", List.of(options));
    }

    /** @param main takes the same arguments as the command line */
    public Node(Shop shop, String name, String main, List<String> options) {
        log = shop.path(name + ".log");
        logStart = Files.exists(log) ? log().length() : 0;
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + shop.path("")));
        command.addAll(options);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                main,
                "run",
                "--config",
                shop.configFile().toString()));
        try {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Whether a lease's holder is this process. */
    public boolean is(String holder) {
        return holder.endsWith(" " + process.pid());
    }

    public void freeze() {
        signal("STOP");
    }

    public void wake() {
        signal("CONT");
    }

    /** As an operator stops it. */
    public void stop() {
        process.destroy();
        process.onExit().join();
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    public void awaitRunning() {
        await().atMost(Duration.ofMinutes(3))
                .until(() -> !isAlive() || log().indexOf("Camelia is running", logStart) >= 0);
        assertThat(isAlive())
                .as("a node that logged:%n%s", log().substring(logStart))
                .isTrue();
    }

    /** Has every write to a file beyond so many bytes fail, as on a full disk. Needs Linux. */
    public void limitFiles(String bytes) {
        run("prlimit", "--pid", Long.toString(pid()), "--fsize=" + bytes + ":");
    }

    /** After a full collection. */
    public long liveHeapBytes() {
        String objects = run(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        Long.toString(pid()),
                        "GC.class_histogram")
                .strip();
        return Long.parseLong(objects.substring(objects.lastIndexOf(' ') + 1));
    }

    /** Needs Linux. */
    public int threads() {
        return entries("task");
    }

    /** Needs Linux. */
    public int openFiles() {
        return entries("fd");
    }

    private int entries(String folder) {
        return Path.of("/proc", Long.toString(pid()), folder).toFile().list().length;
    }

    private void signal(String name) {
        run("sh", "-c", "kill -" + name + " " + pid());
    }

    private static String run(String... command) {
        try {
            return ServerPrograms.run(new ProcessBuilder(command));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String log() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        kill();
    }
}
