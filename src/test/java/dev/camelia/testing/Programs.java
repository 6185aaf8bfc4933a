package dev.camelia.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Servers that tests run as processes of their own. Each is fetched once into {@code target}, and ends with the tests. */
final class Programs {
    private static final Path FOLDER = Path.of("target", "test-servers").toAbsolutePath();

    private Programs() {}

    /** @param command makes the program in the folder that it is given */
    static synchronized Path installed(String name, Function<Path, List<String>> command) {
        Path folder = FOLDER.resolve(name);
        try {
            if (Files.notExists(folder.resolve("done"))) {
                ServerPrograms.run(new ProcessBuilder(command.apply(Files.createDirectories(folder))));
                Files.createFile(folder.resolve("done"));
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts a server on a free loopback port, and returns that port once it takes connections. */
    static int serve(Path folder, IntFunction<List<String>> command) {
        try {
            int port;
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            Path log = folder.resolve("log");
            Process process = new ProcessBuilder(command.apply(port))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
            await().atMost(Duration.ofMinutes(2)).until(() -> !process.isAlive() || listens(port));
            if (!process.isAlive()) {
                throw new IllegalStateException(folder + " did not start:\n" + Files.readString(log));
            }
            return port;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
