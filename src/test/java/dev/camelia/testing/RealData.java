package dev.camelia.testing;

import static java.util.Objects.requireNonNullElse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Third-party inputs that are not part of the project. A test that asks for one is reported as skipped without it. */
public final class RealData {
    private static final Path FOLDER =
            Path.of(requireNonNullElse(System.getenv("CAMELIA_TEST_DATA"), "../shared/data"));

    private RealData() {}

    public static Path path(String name) {
        Path path = FOLDER.resolve(name).toAbsolutePath().normalize();
        assumeTrue(
                Files.exists(path),
                () -> "needs the third-party test input " + name + "; set CAMELIA_TEST_DATA to its folder");
        return path;
    }
}
