package dev.camelia.model;

/** An input whose content cannot be used. Nothing of it takes effect, and it is not read again until it changes. */
public final class BadInput extends Failure {
    public BadInput(String cause, String remedy) {
        super(cause, remedy);
    }

    public BadInput(String cause, String remedy, Throwable reason) {
        super(new Problem(cause, remedy), reason);
    }
}
