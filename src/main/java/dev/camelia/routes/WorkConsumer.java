package dev.camelia.routes;

import dev.camelia.model.Failure;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Suspendable;
import org.apache.camel.support.DefaultConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Waits for work and hands it to a route. While the route is stopped the work stays in the database. */
final class WorkConsumer<T> extends DefaultConsumer implements Suspendable {
    private static final Logger LOG = LoggerFactory.getLogger(WorkConsumer.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    private final Work<T> work;
    private final CustomizableThreadFactory threads;
    private CountDownLatch halted = new CountDownLatch(0);

    WorkConsumer(Endpoint endpoint, Processor processor, String name, Work<T> work) {
        super(endpoint, processor);
        this.work = work;
        threads = new CustomizableThreadFactory(name + "-");
        threads.setDaemon(true);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        doResume();
    }

    @Override
    protected void doResume() {
        halted.countDown();
        CountDownLatch halt = new CountDownLatch(1);
        halted = halt;
        threads.newThread(() -> loop(halt)).start();
    }

    @Override
    protected void doSuspend() {
        halted.countDown();
    }

    @Override
    protected void doStop() throws Exception {
        halted.countDown();
        super.doStop();
    }

    private void loop(CountDownLatch halt) {
        ExecutorService workers = Executors.newCachedThreadPool(threads);
        // A loop from before a suspension may still be at its last item, or wait for the next, which it leaves to this
        // one.
        synchronized (work) {
            try {
                while (halt.getCount() > 0) {
                    if (!takeOne(workers, halt)) {
                        // After the pause the same work is given out again.
                        if (halt.await(AFTER_FAILURE.toMillis(), TimeUnit.MILLISECONDS)) {
                            return;
                        }
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                workers.shutdown();
            }
        }
    }

    private boolean takeOne(ExecutorService workers, CountDownLatch halt) throws InterruptedException {
        try {
            work.await();
            Optional<T> item = halt.getCount() > 0 ? work.next() : Optional.empty();
            if (item.isPresent() && work.overlaps()) {
                workers.execute(() -> route(item.get()));
            } else if (item.isPresent()) {
                return route(item.get());
            }
            return true;
        } catch (RuntimeException | VirtualMachineError e) {
            if (halt.getCount() > 0) {
                LOG.warn("{}: {}", getEndpoint().getEndpointUri(), Failure.problemOf(e));
            }
            return false;
        }
    }

    private boolean route(T item) {
        Exchange exchange = getEndpoint().createExchange();
        exchange.getMessage().setBody(item);
        try {
            getProcessor().process(exchange);
        } catch (Throwable e) {
            exchange.setException(e);
        }
        Exception thrown = exchange.getException();
        if (thrown != null) {
            work.failed(item, Stoppage.explain(thrown));
        }
        return thrown == null;
    }
}
