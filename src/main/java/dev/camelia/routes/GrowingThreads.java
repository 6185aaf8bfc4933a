package dev.camelia.routes;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.quartz.spi.ThreadPool;

/** A thread for each Quartz job, since a job lasts as long as its pipeline runs and any number may. Quartz needs it public. */
public final class GrowingThreads implements ThreadPool {
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @Override
    public boolean runInThread(Runnable job) {
        threads.execute(job);
        return true;
    }

    @Override
    public int blockForAvailableThreads() {
        return 1;
    }

    @Override
    public void shutdown(boolean waitForJobs) {
        threads.shutdown();
        try {
            threads.awaitTermination(waitForJobs ? 10 : 0, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public int getPoolSize() {
        return -1;
    }

    @Override
    public void initialize() {}

    @Override
    public void setInstanceId(String id) {}

    @Override
    public void setInstanceName(String name) {}
}
