package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.app.Main;
import dev.camelia.app.Service;
import dev.camelia.cli.Installation;
import dev.camelia.model.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A user's folder with a configuration, and the commands that they would type there, run in this process. */
public final class Shop {
    /** What a command printed, and its exit code. */
    public record Outcome(int exit, String out, String err) {
        public JsonNode json() {
            return Json.parse(out);
        }

        public String all() {
            return out + err;
        }

        /** Fails the test, with the output, on any other exit code. */
        public Outcome exits(int code) {
            assertThat(exit)
                    .as("exit code of a command that printed:%n%s", all())
                    .isEqualTo(code);
            return this;
        }
    }

    private final Path folder;
    private final Algolia algolia;
    private final Map<String, String> environment = new HashMap<>();
    private Clock clock = Clock.systemUTC();
    private String answer = "";

    public Shop(Path folder, Algolia algolia) {
        this.folder = folder;
        this.algolia = algolia;
    }

    /** Commands wait by this clock too, so one that stands still suits only inputs that need not settle. */
    public Shop clock(Clock other) {
        clock = other;
        return this;
    }

    /** What is typed when a command asks. */
    public Shop answer(String line) {
        answer = line;
        return this;
    }

    public Shop env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Writes a configuration with these pipelines, given as the unindented content of {@code pipelines:}. */
    public Shop pipelines(String yaml) {
        return configure("", yaml);
    }

    /** @param top further top-level keys; a {@code state} or {@code server} among them replaces the usual one */
    public Shop configure(String top, String pipelines) {
        write("camelia.yml", """
                %s%s%s
                algolia: {app-id: %s, api-key: %s, url: "%s", quiet-time: 1s, requests-per-second: 10000}
                pipelines:
                %s""".formatted(
                        top.contains("state:") ? "" : "state: \"" + state() + "\"\n",
                        top.contains("server:") ? "" : "server: {port: 0}\n",
                        top,
                        algolia.settings().appId(),
                        algolia.settings().apiKey().reveal(),
                        algolia.url(),
                        pipelines.indent(2)));
        return this;
    }

    /** A folder, or with {@code -Dcamelia.test.state=postgresql} a schema of this shop's own. */
    public String state() {
        return "postgresql".equals(System.getProperty("camelia.test.state"))
                ? Postgres.schemaFor(folder)
                : path("state").toString();
    }

    public Path configFile() {
        return folder.resolve("camelia.yml");
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public Path write(String name, String content) {
        return write(name, content.getBytes(UTF_8));
    }

    /** The file appears whole, as one that is moved into place. */
    public Path write(String name, byte[] content) {
        try {
            Path file = path(name);
            Files.createDirectories(file.getParent());
            Path upload = Files.write(Files.createTempFile(folder, ".upload", ".tmp"), content);
            return Files.move(upload, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command with this shop's configuration. */
    public Outcome run(String... words) {
        List<String> args = new ArrayList<>(List.of(words));
        args.addAll(List.of("--config", configFile().toString()));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.run(
                environment,
                clock,
                new java.io.StringReader(answer),
                new PrintWriter(out),
                new PrintWriter(err),
                args.toArray(String[]::new));
        return new Outcome(exit, out.toString(), err.toString());
    }

    /** A sync that must end with nothing held. */
    public Outcome sync() {
        return run("sync", "--timeout", "30s").exits(0);
    }

    public Installation installation() {
        return Main.installation(environment, clock);
    }

    /** Starts the service on a free port. The caller closes it. */
    public Service serve() {
        return Service.start(installation(), installation().read(configFile()));
    }

    /** The records of a fresh build of one index, by objectID. */
    public Map<String, ObjectNode> preview(String pipeline, String index) {
        Outcome outcome = run("preview", pipeline, "--out", path("preview").toString());
        assertThat(outcome.exit()).as(outcome.all()).isIn(0, 3);
        try (Stream<String> lines = Files.lines(path("preview").resolve(index + ".ndjson"))) {
            Map<String, ObjectNode> records = new TreeMap<>();
            lines.map(Json::parse)
                    .forEach(record -> records.put(record.path("objectID").asText(), (ObjectNode) record));
            return records;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
