package dev.camelia.sync;

import dev.camelia.model.Failure;
import dev.camelia.state.Facts;
import dev.camelia.state.Leases;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Tables;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The right to send for a pipeline. {@link Renewals} keeps it until it is closed. */
public final class Lease implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
    private static final Duration TERM = Duration.ofSeconds(20);

    private static final String HOST = hostName();

    private final PipelineStore store;
    private final Clock clock;
    private final long epoch;

    private volatile boolean lost;

    private Lease(PipelineStore store, Clock clock, long epoch) {
        this.store = store;
        this.clock = clock;
        this.epoch = epoch;
        Renewals.add(store, this);
    }

    /** Empty while someone else holds it. */
    public static Optional<Lease> take(PipelineStore store, Clock clock, String definition) {
        if (store.read(tables -> holder(tables, clock)).isPresent()) {
            return Optional.empty();
        }
        return store.writeAndGet(tables -> {
                    if (holder(tables, clock).isPresent()) {
                        return Optional.<Long>empty();
                    }
                    tables.facts().set(Facts.DEFINITION, definition);
                    tables.facts().clear(Facts.STOPPED_ROUTES);
                    return Optional.of(tables.lease()
                            .take(
                                    nameOf(ProcessHandle.current()),
                                    clock.instant().plus(TERM)));
                })
                .map(epoch -> new Lease(store, clock, epoch));
    }

    /** Who holds it, as host and process. A process of this machine that has ended holds nothing. */
    public static Optional<String> holder(Tables tables, Clock clock) {
        return tables.lease()
                .holder()
                .filter(holder -> holder.until().isAfter(clock.instant()))
                // An end beyond any term was written by a clock that has since been set back.
                .filter(holder -> holder.until().isBefore(clock.instant().plus(TERM.multipliedBy(3))))
                .map(Leases.Holder::owner)
                .filter(owner -> !owner.startsWith(HOST + " ") || isAlive(owner));
    }

    private static boolean isAlive(String owner) {
        return ProcessHandle.of(Long.parseLong(owner.substring(owner.lastIndexOf(' ') + 1)))
                .filter(process -> process.info().command().isPresent()
                        || !process.info()
                                .user()
                                .equals(ProcessHandle.current().info().user()))
                .isPresent();
    }

    private static String nameOf(ProcessHandle process) {
        return HOST + " process " + process.pid();
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            // Without a name, a dead holder is noticed only when its term ends.
            return UUID.randomUUID().toString();
        }
    }

    /** A store whose writes fail once this lease is lost. */
    public PipelineStore store() {
        return store.fencedBy(epoch);
    }

    public boolean isLost() {
        return lost;
    }

    /** Renews leases that have one {@link PipelineStore#writer} in one transaction. */
    static void renew(List<Lease> leases) {
        List<Lease> held = leases.stream().filter(lease -> !lease.lost).toList();
        if (held.isEmpty()) {
            return;
        }
        try {
            held.get(0)
                    .store
                    .writeAndGet(tables -> held.stream()
                            .filter(lease -> !lease.renewIn(tables))
                            .toList())
                    .forEach(lease -> lease.lost = true);
        } catch (Failure e) {
            held.forEach(
                    lease -> LOG.warn("{}: the lease could not be renewed: {}", lease.store.name(), e.getMessage()));
        }
    }

    private boolean renewIn(Tables tables) {
        return tables.leaseOf(store).renew(epoch, clock.instant().plus(TERM));
    }

    @Override
    public void close() {
        Renewals.remove(store, this);
        store.write(tables -> tables.lease().release(epoch));
    }
}
