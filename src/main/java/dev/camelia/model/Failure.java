package dev.camelia.model;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A failure that a user can mend. It is shown as its message, without a stack trace, and never holds a secret. */
public class Failure extends RuntimeException {
    private final transient Problem problem;

    public Failure(String cause, String remedy) {
        this(new Problem(cause, remedy), null);
    }

    public Failure(Problem problem, @Nullable Throwable reason) {
        super(problem.toString(), reason);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }

    /** The failure behind an exception, however deeply it is wrapped. */
    public static Optional<Failure> within(Throwable thrown) {
        return causes(thrown)
                .filter(Failure.class::isInstance)
                .map(Failure.class::cast)
                .findFirst();
    }

    /** The problem behind any exception. One that nobody foresaw has no remedy. */
    public static Problem problemOf(Throwable thrown) {
        return within(thrown)
                .map(Failure::problem)
                .orElseGet(() -> new Problem(
                        causes(thrown).reduce(thrown, (outer, inner) -> inner).toString(), ""));
    }

    public static Stream<Throwable> causes(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(50);
    }
}
