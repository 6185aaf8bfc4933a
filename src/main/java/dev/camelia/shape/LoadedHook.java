package dev.camelia.shape;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.util.DigestUtils;

/**
 * A user's hook.
 *
 * @param fingerprint of the jar that it came from, so that new code shapes every record again
 */
record LoadedHook(String name, Hook hook, String fingerprint) {
    static LoadedHook load(String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name, true, loader);
            if (!Hook.class.isAssignableFrom(type)) {
                throw new BadUsage(
                        "the hook " + name + " does not implement " + Hook.class.getName(), "Name a class that does.");
            }
            URL code = requireNonNull(loader.getResource(name.replace('.', '/') + ".class"));
            URL file = code.openConnection() instanceof JarURLConnection jar ? jar.getJarFileURL() : code;
            try (InputStream bytes = Files.newInputStream(Path.of(file.toURI()))) {
                return new LoadedHook(
                        name,
                        type.asSubclass(Hook.class).getConstructor().newInstance(),
                        DigestUtils.md5DigestAsHex(bytes));
            }
        } catch (ClassNotFoundException e) {
            throw new BadUsage(
                    "the hook " + name + " is not found",
                    "Put its jar in lib/, restart, and name the class with its package.");
        } catch (ReflectiveOperationException | LinkageError | IOException | URISyntaxException e) {
            throw new BadUsage(
                    "the hook " + name + " cannot be started: " + Failure.problemOf(e),
                    "It needs a public constructor without parameters, Java 17 bytecode and its own libraries in lib/.");
        }
    }

    List<ObjectNode> apply(ObjectNode record, IndexSpec index) {
        try {
            return hook.apply(record.deepCopy(), index).stream()
                    .map(result -> FieldPath.copyFor(false, result))
                    .toList();
        } catch (Exception | AssertionError e) {
            throw new Unfit(
                    "the hook " + name + " fails: " + Text.shorten(e.toString(), 200),
                    "Correct the record or the hook, then run camelia retry.");
        }
    }
}
