package dev.camelia.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.cli.Camelia;
import dev.camelia.cli.Installation;
import dev.camelia.remote.Folders;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Starts the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Preloading.startFor(args);
        System.exit(run(
                System.getenv(),
                Clock.systemUTC(),
                new InputStreamReader(System.in, UTF_8),
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                args));
    }

    public static int run(
            Map<String, String> environment, Clock clock, Reader in, PrintWriter out, PrintWriter err, String... args) {
        return Camelia.run(
                installation(environment, clock),
                List.of(DemoCommand.class, RunCommand.class, LocalCommand.class),
                in,
                out,
                err,
                args);
    }

    public static Installation installation(Map<String, String> environment, Clock clock) {
        return new Installation(Sources.all(), Assembly::pipeline, Folders::new, environment, clock);
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }
}
