package dev.camelia.storefront;

import dev.camelia.config.Fingerprint;
import dev.camelia.config.InsightsSettings;
import dev.camelia.inbox.FileNames;
import dev.camelia.inbox.Folder;
import dev.camelia.inbox.Unpacked;
import dev.camelia.model.BadInput;
import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import dev.camelia.model.Part;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.rows.Rows;
import dev.camelia.state.Hold;
import dev.camelia.state.Inputs;
import dev.camelia.state.Workspace;
import dev.camelia.sync.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** The bean of the route that takes order files in. Reading one again is harmless, since each order has its receipt. */
public final class OrderFolder implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OrderFolder.class);
    private static final String NAME = "insights.orders";
    private static final String LISTING = "listing order files";
    private static final String READING = "reading order files";
    private static final int ORDERS_A_COMMIT = 2000;

    private final Storefront storefront;
    private final InsightsSettings settings;
    private final Engine engine;
    private final Workspace workspace;
    private final Location location;
    private final Folder folder;
    /** Other columns or formats may make sense of what was held. */
    private final String reading;

    private Map<Folder.File, Instant> firstSeen = Map.of();
    private Instant nextListing = Instant.MIN;

    OrderFolder(Storefront storefront, InsightsSettings settings, Engine engine, Function<Location, Folder> folders) {
        this.storefront = storefront;
        this.settings = settings;
        this.engine = engine;
        workspace = engine.workspace();
        location = new Location(
                NAME,
                Location.Role.DELTAS,
                settings.orders().orElseThrow(),
                "*",
                Duration.ZERO,
                OptionalLong.empty(),
                Optional.empty());
        folder = folders.apply(location);
        reading = Fingerprint.of(List.of(settings, storefront.settings().currencies()));
    }

    /** The files that are new or changed, and have stayed as they are for the pipeline's settling time. */
    public List<Folder.File> settledFiles() {
        List<Folder.File> settled = new ArrayList<>();
        if (!workspace.now().isBefore(nextListing)) {
            nextListing = workspace.now().plus(folder.pause());
            new EventHolds(workspace).attempt(LISTING, () -> settled.addAll(list()));
        }
        return settled;
    }

    private List<Folder.File> list() {
        Instant now = workspace.now();
        Map<String, Inputs.Mark> marks = workspace
                .store()
                .read(tables -> tables.inputs().in(NAME))
                .stream()
                .collect(Collectors.toMap(Inputs.Mark::name, mark -> mark));
        Map<Folder.File, Instant> waiting = new HashMap<>();
        for (Folder.File file : folder.list().orElseThrow(() -> Folder.missing(location.address()))) {
            Inputs.Mark mark = marks.remove(file.name());
            boolean read = mark != null
                    && mark.version().equals(file.version())
                    && (mark.outcome() == Inputs.Outcome.CONSUMED
                            || (mark.outcome() == Inputs.Outcome.FAILED
                                    && mark.digest().equals(reading)));
            if (!read && !FileNames.isSideFile(file.name())) {
                waiting.put(file, firstSeen.getOrDefault(file, now));
            }
        }
        if (waiting.isEmpty()) {
            new EventHolds(workspace).attempt(READING, () -> {});
        }
        firstSeen = waiting;
        marks.values()
                .forEach(gone -> workspace.store().write(tables -> {
                    tables.inputs().forget(gone);
                    tables.holds().clear(Hold.Kind.EVENT, scopeOf(gone.name()));
                }));
        Instant limit = now.minus(
                folder.writesAreAtomic() ? Duration.ZERO : engine.pipeline().settle());
        return waiting.entrySet().stream()
                .filter(seen -> !seen.getValue().isAfter(limit))
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(Folder.File::name))
                .toList();
    }

    public void take(Folder.File file) {
        if (!engine.isStopping()) {
            new EventHolds(workspace).attempt(READING, () -> {
                try {
                    store(file, read(file));
                } catch (BadInput e) {
                    conclude(file, List.of(e.problem()));
                }
            });
        }
    }

    private OrderFile read(Folder.File file) {
        OrderFile orders = new OrderFile(Conversions.ofFiles(storefront, settings, workspace.now()));
        Path scratch = workspace.store().scratch().resolve(NAME);
        try {
            Path local = folder.fetch(file, Files.createDirectories(scratch));
            try (Unpacked unpacked = new Unpacked(location, file.name(), local)) {
                List<Part> parts = unpacked.parts();
                for (Part part : parts) {
                    if (parts.size() == 1 || Rows.isData(part.path())) {
                        orders.read(part, settings);
                    }
                }
            } catch (IOException e) {
                throw new BadInput(
                        file.name() + " cannot be read: " + e.getMessage(), "Put a complete copy in its place.", e);
            }
            return orders;
        } catch (IOException e) {
            throw new Failure(file.name() + " cannot be fetched: " + e.getMessage(), "It is tried again.");
        } finally {
            FileSystemUtils.deleteRecursively(scratch.toFile());
        }
    }

    private void store(Folder.File file, OrderFile read) {
        if (!folder.unchanged(file)) {
            return;
        }
        List<Conversion> orders = read.orders();
        long fresh = 0;
        for (int from = 0; from < orders.size(); from += ORDERS_A_COMMIT) {
            List<Conversion> some = orders.subList(from, Math.min(orders.size(), from + ORDERS_A_COMMIT));
            fresh += workspace
                    .store()
                    .writeAndGet(tables -> Conversion.store(some, tables.insightEvents(), workspace.now()));
        }
        LOG.info(
                "{}: {} has {}, {} known already and {} without a user token or over 30 days old",
                workspace.store().name(),
                file.name(),
                Text.count(fresh, "new order"),
                orders.size() - fresh,
                read.passedOver());
        conclude(file, read.problems());
    }

    private void conclude(Folder.File file, List<Problem> problems) {
        problems.stream()
                .limit(1)
                .forEach(problem -> LOG.warn("{}: {}", workspace.store().name(), problem));
        String scope = scopeOf(file.name());
        List<Hold> holds = IntStream.range(0, problems.size())
                .mapToObj(i -> EventHolds.hold(scope, Integer.toString(1000 + i), problems.get(i)))
                .toList();
        Inputs.Outcome outcome = holds.isEmpty() ? Inputs.Outcome.CONSUMED : Inputs.Outcome.FAILED;
        workspace.store().write(tables -> {
            tables.holds().set(Hold.Kind.EVENT, scope, holds, workspace.now());
            tables.inputs()
                    .put(new Inputs.Mark(
                            NAME,
                            file.name(),
                            outcome,
                            file.version(),
                            reading,
                            file.modified(),
                            workspace.now(),
                            Optional.empty()));
        });
    }

    static boolean concerns(Hold hold) {
        return hold.scope().startsWith(NAME) || List.of(LISTING, READING).contains(hold.scope());
    }

    private static String scopeOf(String file) {
        return NAME + "/" + file;
    }

    @Override
    public void close() {
        folder.close();
    }
}
