package dev.camelia.app;

import java.io.BufferedReader;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.cli.Camelia;
import dev.camelia.cli.Installation;
import dev.camelia.remote.Folders;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Starts the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(
                run(System.getenv(), Clock.systemUTC(), writer(FileDescriptor.out), writer(FileDescriptor.err), args));
    }

    public static int run(
            Map<String, String> environment, Clock clock, PrintWriter out, PrintWriter err, String... args) {
        return Camelia.run(
                installation(environment, clock), List.of(RunCommand.class, LocalCommand.class), out, err, args);
    }

    public static Installation installation(Map<String, String> environment, Clock clock) {
        return new Installation(Sources.all(), Assembly::pipeline, Folders::new, environment, new BufferedReader(new java.io.InputStreamReader(System.in, UTF_8)), clock);
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }
}
