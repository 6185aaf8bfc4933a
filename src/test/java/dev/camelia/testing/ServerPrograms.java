package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/**
 * Finds a database server's programs. One that the machine lacks is unpacked into the temporary folder, from the
 * system's own packages or else from conda-forge, which needs no root and leaves the system as it is.
 */
final class ServerPrograms {
    private static final Path SYSTEM = Path.of("/");
    private static final Path UNPACKED =
            Path.of(System.getProperty("java.io.tmpdir"), "camelia-test-servers-" + System.getProperty("user.name"));

    private static final String FROM_APT = """
            set -e
            mkdir -p apt/lists/partial apt/archives/partial
            apt="apt-get -qy -o Debug::NoLocking=1 -o Dir::State::Lists=$PWD/apt/lists -o Dir::Cache=$PWD/apt"
            $apt update
            $apt install --download-only --reinstall --no-install-recommends $0
            for package in apt/archives/*.deb; do dpkg-deb -x "$package" .; done
            rm -r apt
            """;

    private final Path root;

    private ServerPrograms(Path root) {
        this.root = root;
    }

    /** @param programs what must be there, the server first */
    static synchronized ServerPrograms get(String condaPackage, String aptPackages, String... programs) {
        ServerPrograms installed = new ServerPrograms(SYSTEM);
        if (Stream.of(programs).allMatch(program -> installed.find(program).isPresent())) {
            return installed;
        }
        try {
            Files.createDirectories(UNPACKED);
            if (!Files.getOwner(UNPACKED, LinkOption.NOFOLLOW_LINKS)
                    .getName()
                    .equals(System.getProperty("user.name"))) {
                throw new IllegalStateException(UNPACKED + " belongs to another user. Set another java.io.tmpdir.");
            }
            try (FileChannel lock =
                    FileChannel.open(UNPACKED.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                Path root = UNPACKED.resolve(condaPackage);
                Path done = UNPACKED.resolve(condaPackage + ".done");
                if (!Files.exists(done)) {
                    fetch(root, aptPackages, condaPackage);
                    Stream.of(programs).forEach(new ServerPrograms(root)::path);
                    Files.createFile(done);
                }
                return new ServerPrograms(root);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void fetch(Path root, String aptPackages, String condaPackage) throws IOException {
        ServerPrograms system = new ServerPrograms(SYSTEM);
        FileSystemUtils.deleteRecursively(root);
        if (system.find("apt-get").isPresent()) {
            Files.createDirectories(root);
            run(new ProcessBuilder("sh", "-c", FROM_APT, aptPackages).directory(root.toFile()));
            return;
        }
        Path conda = Stream.of("micromamba", "mamba", "conda")
                .flatMap(name -> system.find(name).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The tests need " + condaPackage
                        + ". Install it with its programs on the PATH, or install micromamba and they will fetch it."));
        run(new ProcessBuilder(
                conda.toString(),
                "create",
                "-y",
                "-p",
                root.toString(),
                "--override-channels",
                "-c",
                "conda-forge",
                condaPackage));
    }

    Path path(String program) {
        return find(program).orElseThrow(() -> new IllegalStateException(program + " is not in " + root));
    }

    private Optional<Path> find(String program) {
        List<Path> folders = new ArrayList<>();
        try (Stream<Path> versions = Files.list(root.resolve("usr/lib/postgresql"))) {
            versions.sorted(Comparator.reverseOrder()).forEach(version -> folders.add(version.resolve("bin")));
        } catch (IOException notDebians) {
            // The usual folders remain.
        }
        if (root.equals(SYSTEM)) {
            Pattern.compile(":")
                    .splitAsStream(System.getenv("PATH"))
                    .map(Path::of)
                    .forEach(folders::add);
        }
        Stream.of("usr/sbin", "usr/bin", "bin", "scripts").map(root::resolve).forEach(folders::add);
        return folders.stream()
                .map(folder -> folder.resolve(program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** A command that finds the libraries unpacked beside its program. */
    ProcessBuilder command(List<String> words) {
        ProcessBuilder command = new ProcessBuilder(words);
        if (!root.equals(SYSTEM)) {
            String machine = System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";
            command.environment()
                    .put("LD_LIBRARY_PATH", root.resolve("usr/lib/" + machine) + ":" + root.resolve("lib/" + machine));
        }
        return command;
    }

    static String run(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException(command.command() + " failed:\n" + output);
        }
        return output;
    }
}
