package dev.camelia.app;

import dev.camelia.cli.Installation;
import dev.camelia.console.access.SignInLink;
import dev.camelia.demo.DemoShop;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.local.LocalOptions;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.state.Actions;
import dev.camelia.state.Database;
import dev.camelia.sync.Requests;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** The service, on a sample shop in a temporary folder and a local Algolia, with a story that keeps repeating. */
public final class Demo implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Demo.class);
    private static final String PIPELINE = "fernwick";

    // The story, in beats.
    private static final int BREAK = 12;
    private static final int MEND = 20;
    private static final int REINDEX = 26;
    private static final int LENGTH = 90;

    private final Path folder;
    private final LocalAlgolia algolia;
    private final DemoShop shop;
    private final Service service;
    private final Clock clock;
    private final ScheduledExecutorService story = Executors.newSingleThreadScheduledExecutor();
    private int beats;

    private Demo(Installation installation, int port, Path folder, LocalAlgolia algolia) throws IOException {
        this.folder = folder;
        this.algolia = algolia;
        clock = installation.clock();
        shop = DemoShop.create(folder, clock);
        Files.writeString(configFile(), """
                server: {port: %d}
                algolia: {app-id: %s, api-key: %s, url: "%s"}
                pipelines:
                  %s:
                %s""".formatted(
                        port,
                        LocalAlgolia.APP_ID,
                        LocalAlgolia.ADMIN_KEY,
                        algolia.url(),
                        PIPELINE,
                        (shop.pipelineYaml() + DemoShop.storefrontYaml(LocalAlgolia.SEARCH_KEY)).indent(4)));
        service = Service.start(
                installation, installation.read(configFile()), context -> context.registerBean(SignInLink.class));
    }

    /** @param beat the pause between two of the shop's archives */
    public static Demo start(Installation installation, int port, Duration beat) throws IOException {
        Path folder = Files.createTempDirectory("camelia-demo");
        // It takes its time, as the real one does, so that there is a delay and a swap to watch.
        LocalAlgolia algolia = LocalCommand.start(LocalOptions.defaults()
                .withPort(0)
                .withLatency(Duration.ofMillis(20))
                .withPublishDelay(beat.dividedBy(6)));
        try {
            Demo demo = new Demo(installation, port, folder, algolia);
            Future<?> unused = demo.story.scheduleWithFixedDelay(
                    demo::play, beat.toMillis(), beat.toMillis(), TimeUnit.MILLISECONDS);
            return demo;
        } catch (IOException | RuntimeException e) {
            algolia.close();
            FileSystemUtils.deleteRecursively(folder);
            throw e;
        }
    }

    public URI address() {
        return service.bean(SignInLink.class).at(service.url());
    }

    public Path configFile() {
        return folder.resolve("camelia.yml");
    }

    public Service service() {
        return service;
    }

    private void play() {
        try {
            LOG.info(
                    "the shop: {}",
                    switch (++beats % LENGTH) {
                        case BREAK -> shop.dropBrokenArchive();
                        case MEND -> shop.mend();
                        case REINDEX -> reindex();
                        default -> shop.step();
                    });
        } catch (RuntimeException e) {
            LOG.warn("the shop: {}", Failure.problemOf(e));
        }
    }

    private String reindex() {
        Database database = service.bean(Database.class);
        long run = new Requests(database.pipeline(PIPELINE), clock).reindex(Json.object());
        database.actions()
                .add(new Actions.Action(clock.instant(), "the demo’s script", PIPELINE, "reindex", Optional.of(run)));
        return "asks for a reindex";
    }

    @Override
    public void close() {
        story.shutdown();
        // The service first, so that what it has in flight still finds Algolia.
        service.close();
        algolia.close();
        FileSystemUtils.deleteRecursively(folder.toFile());
    }
}
