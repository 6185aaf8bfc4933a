package dev.camelia.model;

/** A mistake in the command line or the configuration: exit code 2. */
public final class BadUsage extends Failure {
    public BadUsage(String cause, String remedy) {
        super(cause, remedy);
    }
}
