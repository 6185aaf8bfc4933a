package dev.camelia.testing;

import java.util.concurrent.atomic.AtomicInteger;

/** A database on the one server of its kind that this JVM runs. */
public abstract class ServedDatabase extends TestDatabase {
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final DatabaseServer server;
    private final String name = "shop" + COUNT.incrementAndGet();

    ServedDatabase(DatabaseServer server) {
        this.server = server;
        server.start();
        server.administer("", "CREATE DATABASE " + name);
    }

    public String name() {
        return name;
    }

    public int port() {
        return server.port;
    }

    @Override
    public String ownerUrl() {
        return server.adminUrl(name);
    }

    /** Drops every connection to every database of the server. The data stays. */
    public void stopServer() {
        disconnect();
        server.stop();
    }

    public boolean isRunning() {
        return server.isRunning();
    }

    public void startServer() {
        server.start();
    }

    public void restartServer() {
        stopServer();
        startServer();
    }

    void drop(String options) {
        disconnect();
        server.start();
        server.administer("", "DROP DATABASE IF EXISTS " + name + options);
    }
}
