package dev.camelia.model;

import java.time.Duration;

/** When something repeats. */
public sealed interface Schedule {
    record Every(Duration interval) implements Schedule {}

    /** A Quartz expression, seconds first. */
    record Cron(String expression) implements Schedule {}
}
