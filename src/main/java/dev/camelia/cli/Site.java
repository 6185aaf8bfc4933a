package dev.camelia.cli;

import dev.camelia.algolia.Applications;
import dev.camelia.algolia.Outlet;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.config.ConfigFile;
import dev.camelia.config.Configuration;
import dev.camelia.inbox.Folder;
import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import dev.camelia.routes.Fleet;
import dev.camelia.routes.Mode;
import dev.camelia.state.Actions;
import dev.camelia.state.Database;
import dev.camelia.state.Facts;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Requests;
import dev.camelia.upkeep.FreshBuild;
import dev.camelia.upkeep.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** A configuration with all that one command opens for it. */
public final class Site implements AutoCloseable {
    private final Installation installation;
    private final Configuration config;
    private final Applications applications = new Applications();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>(List.of(applications));
    private final Map<String, Pipeline> pipelines = new HashMap<>();
    private @Nullable Database database;

    Site(Installation installation, Configuration config) {
        this.installation = installation;
        this.config = config;
    }

    public Configuration config() {
        return config;
    }

    public Clock clock() {
        return installation.clock();
    }

    public Applications applications() {
        return applications;
    }

    /** The pipelines that were named, or all if none was. */
    public List<String> names(List<String> named) {
        named.forEach(config::pipeline);
        return named.isEmpty()
                ? List.copyOf(config.pipelines().keySet())
                : named.stream().distinct().toList();
    }

    public Pipeline pipeline(String name) {
        return pipelines.computeIfAbsent(name, absent -> pipeline(name, config.algoliaOf(name)));
    }

    /** For a command that writes to Algolia by itself. */
    Pipeline pipelineForUpkeep(String name) {
        Following.refuseIfOtherwiseDefined(this, pipeline(name));
        if (store(name).read(tables -> tables.facts().has(Facts.PAUSED))) {
            throw new Failure(name + " is paused", "Run camelia resume first.");
        }
        return pipeline(name);
    }

    List<Setup> setups(Pipeline pipeline) {
        return Setup.of(pipeline.indexing(), new FreshBuild(pipeline, store(pipeline.name()), clock()).indices());
    }

    /** For a command that never calls Algolia, and so needs no credentials. */
    Pipeline pipelineWithoutAlgolia(String name) {
        return pipeline(
                name,
                ConfigFile.block(
                        "{app-id: none, api-key: none, url: 'http://127.0.0.1:1'}",
                        AlgoliaSettings.class,
                        Path.of(".")));
    }

    private Pipeline pipeline(String name, AlgoliaSettings algolia) {
        Pipeline pipeline = installation.assembler().pipeline(config, name, algolia, clock());
        opened.push(pipeline.source());
        return pipeline;
    }

    public Database database() {
        if (database == null) {
            database = Database.open(config.state());
            opened.push(database);
        }
        return database;
    }

    boolean hasState() {
        return Database.existsIn(config.state());
    }

    /** From here on the command works on a copy of the state, which is thrown away. */
    void rehearse() throws IOException {
        String state = config.state();
        // Beside the state if there is one, since /tmp is often memory.
        Path folder = hasState() && !Database.isShared(state)
                ? rehearsalIn(Path.of(state))
                : Files.createTempDirectory("camelia");
        opened.push(() -> FileSystemUtils.deleteRecursively(folder));
        database = Database.copy(state, folder);
        opened.push(database);
        config.pipelines().keySet().forEach(name -> requests(name).withdrawAll());
    }

    /** A command that was killed has left its copy, which is as large as the state. */
    private static Path rehearsalIn(Path state) throws IOException {
        long dayAgo = System.currentTimeMillis() - Duration.ofDays(1).toMillis();
        Stream.ofNullable(state.toFile()
                        .listFiles(file -> file.getName().matches("rehearsal\\d+") && file.lastModified() < dayAgo))
                .flatMap(Stream::of)
                .forEach(FileSystemUtils::deleteRecursively);
        return Files.createTempDirectory(state, "rehearsal");
    }

    public PipelineStore store(String pipeline) {
        config.pipeline(pipeline);
        return database().pipeline(pipeline);
    }

    Requests requests(String pipeline) {
        return new Requests(store(pipeline), clock());
    }

    /** The system's user, and the person behind it if sudo says who that is. */
    String caller() {
        String user = System.getProperty("user.name");
        String person = installation.environment().getOrDefault("SUDO_USER", user);
        return (person.equals(user) ? user : person + " as " + user) + " (command line)";
    }

    /** Records who did something, for the console's list of actions. */
    void note(String pipeline, String what) {
        note(pipeline, what, Optional.empty());
    }

    /** The same request for a run, recorded as the caller's. */
    Function<Requests, Long> noting(String what, Function<Requests, Long> request) {
        return requests -> {
            long run = request.apply(requests);
            note(requests.store().name(), what, Optional.of(run));
            return run;
        };
    }

    private void note(String pipeline, String what, Optional<Long> run) {
        database().actions().add(new Actions.Action(clock().instant(), caller(), pipeline, what, run));
    }

    Function<Location, Folder> folders() {
        return installation.folders().get();
    }

    Fleet fleet(Mode mode, Function<AlgoliaSettings, ? extends Outlet> outlets) {
        Fleet fleet = Fleet.forCommand(
                mode,
                new Fleet.Surroundings(
                        database(), clock(), outlets, folders(), config.file().resolveSibling("routes")));
        opened.push(fleet);
        return fleet;
    }

    @Override
    public void close() {
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Site.class).warn("{}", Failure.problemOf(e));
            }
        }
    }
}
