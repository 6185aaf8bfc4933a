package dev.camelia.routes;

import dev.camelia.model.Failure;
import dev.camelia.model.Signal;
import dev.camelia.state.JobTables;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.ObjectAlreadyExistsException;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.impl.DirectSchedulerFactory;
import org.quartz.impl.SchedulerRepository;
import org.quartz.impl.jdbcjobstore.InvalidConfigurationException;
import org.quartz.impl.jdbcjobstore.JobStoreTX;
import org.quartz.impl.jdbcjobstore.PostgreSQLDelegate;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shares pipelines among the nodes of one state. Each pipeline is a Quartz job that runs on one node at a time, for as
 * long as that node keeps it, and Quartz fires it elsewhere when the node stops checking in. A node that has its share
 * stands by. None of this is needed for safety, which is the lease's job.
 */
public final class Cluster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final String NAME = "camelia-cluster";
    private static final Duration BEAT = Duration.ofSeconds(1);

    private final JobTables tables;
    private final String node = UUID.randomUUID().toString();
    private final Scheduler scheduler;
    private final Signal accepted = new Signal();
    /** The running jobs, oldest first, each with what ends it. */
    private final Map<String, CountDownLatch> turns = new LinkedHashMap<>();

    private final Set<String> scheduled = new HashSet<>();
    private Set<String> pipelines = Set.of();
    private List<String> reviewed = List.of();
    private int share;

    @DisallowConcurrentExecution
    final class Turn implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            try {
                Optional<CountDownLatch> over =
                        accept(context.getJobDetail().getKey().getName());
                if (over.isPresent()) {
                    over.get().await();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public Cluster(JobTables tables) {
        this.tables = tables;
        DBConnectionManager.getInstance().addConnectionProvider(node, new Connections(tables));

        try {
            JobStoreTX store = new JobStoreTX();
            store.setDataSource(node);
            store.setDriverDelegateClass(PostgreSQLDelegate.class.getName());
            store.setIsClustered(true);
            store.setClusterCheckinInterval(BEAT.toMillis());
            store.setDbRetryInterval(BEAT.toMillis());
            store.setMisfireThreshold(Duration.ofSeconds(5).toMillis());
            store.setAcquireTriggersWithinLock(true);
            store.setMakeThreadsDaemons(true);
            // The name must be the same on all nodes, and Quartz allows it once in a process.
            synchronized (Cluster.class) {
                DirectSchedulerFactory factory = DirectSchedulerFactory.getInstance();
                factory.createScheduler(
                        NAME, node, new GrowingThreads(), store, null, 0, BEAT.toMillis(), BEAT.toMillis());
                scheduler = factory.getScheduler(NAME);
                SchedulerRepository.getInstance().remove(NAME);
            }
            scheduler.setJobFactory((fired, by) -> new Turn());
        } catch (SchedulerException | InvalidConfigurationException e) {
            throw failure(e);
        }
    }

    /**
     * Called every second or so.
     *
     * @param configured the pipelines that this node can run
     * @return those that it should run now. It stops any other that it has, and then calls {@link #release}.
     */
    public Set<String> review(Set<String> configured) {
        try {
            for (String pipeline : configured) {
                if (!scheduled.contains(pipeline)) {
                    schedule(pipeline);
                    scheduled.add(pipeline);
                }
            }
            Set<String> nodes = new HashSet<>(tables.nodes());
            nodes.add(node);
            Set<String> mine = keep(configured, (configured.size() + nodes.size() - 1) / nodes.size());
            boolean full = isFull();
            if (full && scheduler.isStarted() && !scheduler.isInStandbyMode()) {
                scheduler.standby();
            } else if (!full && scheduler.isInStandbyMode()) {
                scheduler.start();
            }
            return mine;
        } catch (SchedulerException e) {
            throw failure(e);
        }
    }

    /** Gives Quartz a moment to fire this node's share, so that a lone node starts with its pipelines running. */
    public void join(Set<String> configured) {
        review(configured);
        long deadline = System.nanoTime() + BEAT.multipliedBy(3).toNanos();
        try {
            for (long seen = accepted.count(); !isFull() && System.nanoTime() < deadline; seen = accepted.count()) {
                accepted.await(seen, Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean isFull() {
        return turns.size() >= share;
    }

    private void schedule(String pipeline) throws SchedulerException {
        try {
            scheduler.scheduleJob(
                    JobBuilder.newJob(Turn.class).withIdentity(pipeline).build(),
                    TriggerBuilder.newTrigger()
                            .withIdentity(pipeline)
                            .withSchedule(SimpleScheduleBuilder.repeatSecondlyForever()
                                    .withMisfireHandlingInstructionNextWithRemainingCount())
                            .build());
        } catch (ObjectAlreadyExistsException e) {
            LOG.debug("{} is already scheduled", pipeline);
        }
    }

    private synchronized Set<String> keep(Set<String> configured, int most) {
        pipelines = Set.copyOf(configured);
        share = most;
        reviewed = List.copyOf(turns.keySet());
        return turns.keySet().stream().filter(pipelines::contains).limit(share).collect(Collectors.toSet());
    }

    private synchronized Optional<CountDownLatch> accept(String pipeline) {
        if (isFull() || !pipelines.contains(pipeline) || turns.containsKey(pipeline)) {
            return Optional.empty();
        }
        CountDownLatch over = new CountDownLatch(1);
        turns.put(pipeline, over);
        accepted.raise();
        return Optional.of(over);
    }

    /** Ends the turns at those pipelines of the last review that do not run here, so that any node may try them. */
    public synchronized void release(Predicate<String> idle) {
        reviewed.stream()
                .filter(idle)
                .map(turns::remove)
                .filter(Objects::nonNull)
                .forEach(CountDownLatch::countDown);
    }

    private static Failure failure(Exception e) {
        return new Failure(
                "the pipelines cannot be shared out: " + Failure.problemOf(e).cause(),
                "Check that the state's server runs.");
    }

    @Override
    public void close() {
        keep(Set.of(), 0);
        release(pipeline -> true);
        try {
            scheduler.shutdown(true);
            tables.signOff(node);
        } catch (SchedulerException | Failure e) {
            LOG.warn("the other nodes will notice by themselves that this one has left: {}", Failure.problemOf(e));
        }
    }

    private record Connections(JobTables tables) implements ConnectionProvider {
        @Override
        public Connection getConnection() throws SQLException {
            return tables.connections().getConnection();
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {}
    }
}
