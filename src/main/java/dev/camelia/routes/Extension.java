package dev.camelia.routes;

import dev.camelia.sync.Engine;

/** Routes that the service adds to a pipeline's own. They start and stop with it, on the node that holds its lease. */
public interface Extension {
    void extend(Engine engine, Routes routes);

    interface Routes {
        /** Makes a route from a template, with a bean named {@code <pipeline>-<template>} that is closed after it. */
        void add(String template, AutoCloseable bean);
    }
}
