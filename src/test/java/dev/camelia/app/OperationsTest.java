package dev.camelia.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.camelia.model.Json;
import dev.camelia.routes.Fleet;
import dev.camelia.sync.Engine;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Shop;
import dev.camelia.testing.Visitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** Reloading, stopping, backing up and the demo. */
class OperationsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    @AutoClose
    final Algolia algolia = Algolia.start();

    @TempDir
    Path folder;

    private Shop shop(String... names) {
        Shop shop = new Shop(folder, algolia).pipelines(feeds(names));
        shop.write("full/1.json", "[{\"objectID\":\"A\",\"price\":1}]");
        return shop;
    }

    private static String feeds(String... names) {
        return Stream.of(names)
                .map(name -> name + ": {source: {type: feed, snapshots: full}}\n")
                .collect(Collectors.joining());
    }

    @Test
    void reloadRestartsOnlyWhatChangedAndKeepsTheOldOnError() {
        Shop shop = shop("kept", "changed", "removed", "rekeyed");
        assertThat(shop.run("reload").exits(1).err()).contains("no service is running");
        try (Service service = shop.serve()) {
            Fleet fleet = service.bean(Fleet.class);
            Engine kept = fleet.engine("kept").orElseThrow();
            String rest = """
                    changed: {index: renamed, source: {type: feed, snapshots: full}}
                    rekeyed: {algolia: {api-key: another}, source: {type: feed, snapshots: full}}
                    """;
            shop.pipelines(feeds("kept", "added") + rest);
            assertThat(shop.run("reload").exits(0).out().lines())
                    .containsExactlyInAnyOrder(
                            "kept: unchanged",
                            "added: added",
                            "changed: changed",
                            "rekeyed: changed",
                            "removed: removed");
            shop.sync();
            assertThat(algolia.indices()).contains("added", "renamed");
            assertThat(service.bean(CamelContext.class).getRoute("removed.sync"))
                    .isNull();
            assertThat(kept.pipeline().sharing().neighbours()).containsExactlyInAnyOrder("added", "changed", "rekeyed");

            Engine added = fleet.engine("added").orElseThrow();
            shop.pipelines("kept: {surce: 1}");
            assertThat(shop.run("reload").exits(2).err()).contains("surce");
            // The file reads well, so only the service finds this out.
            shop.pipelines("kept: {expect-every: {nowhere: 1h}, source: {type: feed, snapshots: full}}");
            assertThat(shop.run("reload").exits(2).err()).contains("keeps its pipelines", "nowhere");
            assertThat(fleet.engine("kept")).containsSame(kept);
            assertThat(fleet.engine("added")).containsSame(added);
        }
    }

    @Test
    void anOldBackupAndARepairGiveTheRightIndex() throws Exception {
        Shop shop = shop("bikes");
        Path backup = Files.createDirectory(folder.resolve("backup"));
        try (Service service = shop.serve()) {
            shop.sync();
            assertThat(shop.run("state", "backup", backup.toString()).exits(0).out())
                    .contains("backup");
            assertThat(shop.run("state", "backup", backup.toString()).exits(2).err())
                    .contains("already");
            shop.write("full/2.json", "[{\"objectID\":\"A\",\"price\":2},{\"objectID\":\"B\"}]");
            shop.sync();
            assertThat(service.bean(Fleet.class).engine("bikes")).isPresent();
        }
        // Back to what the backup knows, so that only a look at the index can find the difference.
        shop.write("full/3.json", "[{\"objectID\":\"A\",\"price\":1}]");
        FileSystemUtils.deleteRecursively(shop.path("state"));
        Files.move(backup, shop.path("state"));
        shop.sync();
        shop.run("verify").exits(3);
        shop.run("verify", "--repair").exits(0);
        assertThat(algolia.records("bikes")).isEqualTo(shop.preview("bikes", "bikes"));
    }

    @Test
    void sigtermFinishesWhatIsInFlightAndLogsAreJson() throws Exception {
        Shop shop = shop("bikes").configure("server: {port: 0, logs: json}\n", feeds("bikes"));
        algolia.inject(Fault.stall(Duration.ofSeconds(3)).containing("price"));
        Process service =
                java("run").redirectError(folder.resolve("log").toFile()).start();
        try {
            await().atMost(PATIENCE)
                    .until(() -> algolia.requestLines().stream().anyMatch(line -> line.contains("batch")));
            service.toHandle().destroy();
            assertThat(service.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        } finally {
            service.destroyForcibly();
        }
        assertThat(shop.sync().out()).contains("sent 0");
        assertThat(algolia.records("bikes")).containsKey("A");
        assertThat(Files.readAllLines(folder.resolve("log")))
                .map(line -> Json.parse(line).path("message").asText())
                .contains("running bikes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "status"})
    void aShortCommandStartsNeitherSpringBootNorCamel(String command) throws Exception {
        shop("bikes");
        ProcessBuilder builder = java(command);
        builder.command().add(1, "-verbose:class");
        Process process = builder.start();
        String loaded = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        assertThat(loaded).contains("dev.camelia.cli.StatusCommand ");
        assertThat(loaded.lines()
                        .filter(Pattern.compile(
                                        "] (org.apache.camel|org.springframework.(boot.Spring|context|security)|dev.camelia.console)")
                                .asPredicate()))
                .isEmpty();
    }

    private ProcessBuilder java(String command) {
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                command,
                "--config",
                folder.resolve("camelia.yml").toString());
    }

    @Test
    void theDemoSignsItsVisitorInAndTellsItsStory() throws IOException {
        Path config;
        try (Demo demo = Demo.start(Main.installation(Map.of(), Clock.systemUTC()), 0, Duration.ofMillis(500))) {
            config = demo.configFile();
            Visitor visitor = new Visitor(demo.address());
            assertThat(visitor.get("/?key=guess").statusCode()).isEqualTo(401);
            visitor.page(demo.address().toString());
            await().atMost(PATIENCE).until(() -> visitor.page("/held").text().contains("unreadable file"));
            await().atMost(PATIENCE).until(() -> visitor.page("/held").text().contains("Nothing is held"));
            await().atMost(PATIENCE)
                    .until(() -> !visitor.page("/actions").select("td a").isEmpty());
            String reindex = visitor.page("/actions").expectFirst("td a").attr("href");
            await().atMost(PATIENCE)
                    .until(() -> visitor.page(reindex)
                            .expectFirst("main .pill")
                            .text()
                            .equals("done"));
            assertThat(visitor.page("/products?id=FW1000-1").text())
                    .contains("Alder Rain Jacket", "Last changed by 0000");
        }
        assertThat(config.getParent()).doesNotExist();
    }
}
