package dev.camelia.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.routes.Fleet;
import dev.camelia.routes.Roster;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.state.UnitQueue;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Lease;
import dev.camelia.sync.Requests;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.RouteController;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A resting pipeline's threads sleep for minutes, so each of these fails if whatever should wake them does not. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RestTest {
    /** A second or two, and room for a busy machine. */
    private static final Duration PROMPTLY = Duration.ofSeconds(8);

    private static final List<String> PIPELINES =
            List.of("untouched", "asked", "timed", "fed", "linked", "suspended", "taken", "stopped");

    private final Algolia algolia = Algolia.start();
    private Shop shop;
    private Service service;
    private Fleet fleet;

    /** As another process has it. */
    private Database elsewhere;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        shop = new Shop(folder, algolia)
                .pipelines(PIPELINES.stream()
                        .map(name -> "%s: {source: {type: feed, snapshots: %s}}\n".formatted(name, name))
                        .collect(Collectors.joining()));
        shop.write("monday/1.json", priced(1));
        Files.createSymbolicLink(shop.path("linked"), shop.path("monday"));
        PIPELINES.forEach(name -> shop.write(name + "/1.json", priced(1)));
        service = shop.serve();
        fleet = service.bean(Fleet.class);
        elsewhere = Database.open(shop.state());
        for (String name : PIPELINES) {
            await().atMost(Duration.ofMinutes(1)).until(() -> price(name) == 1);
            await().until(engine(name)::isResting);
        }
        // The threads go on waking for a moment, until each has seen the rest.
        awaitSleep("untouched");
    }

    @AfterAll
    void stop() {
        elsewhere.close();
        service.close();
        algolia.close();
    }

    private static String priced(int price) {
        return "[{\"objectID\":\"A\",\"price\":" + price + "}]";
    }

    private int price(String index) {
        return algolia.records(index)
                .getOrDefault("A", Json.object())
                .path("price")
                .asInt();
    }

    private Engine engine(String name) {
        return fleet.engine(name).orElseThrow();
    }

    private static List<ThreadInfo> threadsOf(String name) {
        return Stream.of(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, 0))
                .filter(thread -> thread.getThreadName().matches(name + "[/-].*"))
                .toList();
    }

    /** Until none of its threads has woken for a while. A folder that tells of no changes has to be listed all the same. */
    private void awaitSleep(String name) {
        AtomicLong last = new AtomicLong(-1);
        await().during(Duration.ofMillis(1500)).atMost(Duration.ofSeconds(30)).until(() -> {
            long waits = threadsOf(name).stream()
                    .filter(thread -> !thread.getThreadName().contains("/poll."))
                    .mapToLong(ThreadInfo::getWaitedCount)
                    .sum();
            return engine(name).isResting() && last.getAndSet(waits) == waits && waits > 0;
        });
    }

    private static void promptly(Callable<Boolean> condition) {
        await().atMost(PROMPTLY).until(condition);
    }

    @Test
    void runsThatAnotherProcessAsksForAreDone() {
        PipelineStore store = elsewhere.pipeline("asked");
        Requests requests = new Requests(store, Clock.systemUTC());
        for (String kind : List.of(Requests.SYNC, Requests.VERIFY)) {
            awaitSleep("asked");
            long run = requests.ask(kind, Json.object());
            promptly(() ->
                    store.read(tables -> tables.runs().find(run)).orElseThrow().state() == Runs.State.DONE);
        }
    }

    @Test
    void aUnitIsBuiltWhenItFallsDue() {
        PipelineStore store = elsewhere.pipeline("timed");
        Instant due = Instant.now().plusMillis(1500);
        store.write(tables -> tables.queue().mark(List.of("A"), Lane.CHANGES, due, UnitQueue.NO_WAIVER));

        promptly(() -> store.read(tables -> tables.queue().find("A")).isEmpty());
        assertThat(Instant.now()).isAfter(due);
    }

    @Test
    void aFileThatLandsIsTaken() {
        shop.write("fed/2.json", priced(2));

        promptly(() -> price("fed") == 2);
    }

    @Test
    void aLinkThatPointsElsewhereIsFollowedThoughNoEventTellsOfIt() throws IOException {
        shop.write("tuesday/2.json", priced(2));
        Files.move(
                Files.createSymbolicLink(shop.path("next"), shop.path("tuesday")),
                shop.path("linked"),
                StandardCopyOption.ATOMIC_MOVE);

        promptly(() -> price("linked") == 2);
    }

    @Test
    void routesThatAreSuspendedInTheirSleepTakeNothingUntilTheyAreResumed() throws Exception {
        RouteController routes = service.bean(CamelContext.class).getRouteController();
        for (String route : List.of("suspended.sync", "suspended.poll.snapshots")) {
            routes.suspendRoute(route);
        }
        shop.write("suspended/2.json", priced(2));
        PipelineStore store = elsewhere.pipeline("suspended");
        long run = new Requests(store, Clock.systemUTC()).sync();
        Callable<Runs.State> state = () ->
                store.read(tables -> tables.runs().find(run)).orElseThrow().state();
        promptly(() -> state.call() == Runs.State.RUNNING);
        await().during(Duration.ofSeconds(1)).until(() -> price("suspended") == 1);

        routes.resumeRoute("suspended.poll.snapshots");
        promptly(() -> price("suspended") == 2);
        routes.resumeRoute("suspended.sync");
        promptly(() -> state.call() == Runs.State.DONE);
    }

    @Test
    void aTakeoverIsNoticedWhileTheOtherLeasesAreRenewed() {
        Engine before = engine("taken");
        PipelineStore other = elsewhere.pipeline("untouched");
        Instant until =
                other.read(tables -> tables.lease().holder()).orElseThrow().until();
        elsewhere
                .pipeline("taken")
                .write(tables ->
                        tables.lease().take("another host", Instant.now().plusSeconds(40)));

        await().atMost(PROMPTLY.plusSeconds(5)).until(before::isStopping);
        assertThat(other.read(tables -> tables.lease().holder()).orElseThrow().until())
                .isAfter(until);
        assertThat(engine("untouched").hasLostLease()).isFalse();
    }

    @Test
    void aStoppedPipelineLeavesNoThreadAsleep() {
        Roster roster = service.bean(Roster.class);
        roster.replace(roster.pipelines().stream()
                .filter(pipeline -> !pipeline.name().equals("stopped"))
                .toList());

        promptly(() -> threadsOf("stopped").isEmpty());
        Optional<String> holder = elsewhere.pipeline("stopped").read(tables -> Lease.holder(tables, Clock.systemUTC()));
        assertThat(holder).isEmpty();
    }
}
