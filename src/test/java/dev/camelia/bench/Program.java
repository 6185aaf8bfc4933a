package dev.camelia.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A whole process. What it prints goes to a log, whose end is shown if it fails. */
public final class Program implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofHours(1);

    private final long started = System.nanoTime();
    private final Process process;
    private final Path log;

    Program(List<String> command, Map<String, String> environment, Path log) throws IOException {
        this.log = log;
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        process = builder.start();
        process.getOutputStream().close();
    }

    /** Waits for it to end well, and gives the seconds since it was started. */
    public double seconds() throws IOException, InterruptedException {
        boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        double seconds = (System.nanoTime() - started) / 1e9;
        if (!ended || process.exitValue() != 0) {
            throw failure(ended ? "exited with " + process.exitValue() : "did not end");
        }
        return seconds;
    }

    /** Waits for something that this program should bring about, and fails at once if it dies first. */
    public void until(Duration interval, Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(interval)
                .atMost(PATIENCE)
                .until(() -> {
                    boolean alive = running();
                    boolean reached = condition.call();
                    if (!reached && !alive) {
                        throw failure("ended early");
                    }
                    return reached;
                });
    }

    public boolean running() {
        return process.isAlive();
    }

    /** The processor time used so far, its children included. */
    public Duration cpu() {
        return family().map(handle -> handle.info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    public String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    private IllegalStateException failure(String what) throws IOException {
        String output = output();
        return new IllegalStateException(
                log.getFileName() + " " + what + ":\n" + output.substring(Math.max(0, output.length() - 3000)));
    }

    private Stream<ProcessHandle> family() {
        return Stream.concat(process.descendants(), Stream.of(process.toHandle()));
    }

    @Override
    public void close() {
        if (running()) {
            family().toList().forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }
}
