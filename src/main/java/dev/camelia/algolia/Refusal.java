package dev.camelia.algolia;

import dev.camelia.model.Failure;
import dev.camelia.model.Problem;

/** A call that Algolia turned down or did not answer. */
public final class Refusal extends Failure {
    private final int status;
    private final String said;

    Refusal(int status, String said, Problem problem) {
        super(problem, null);
        this.status = status;
        this.said = said;
    }

    /** The HTTP status, or zero if there was no answer. */
    public int status() {
        return status;
    }

    /** The message in Algolia's answer; empty if the answer was not Algolia's JSON, as from a proxy. */
    public String said() {
        return said;
    }

    /** Whether trying again unchanged is pointless until a person has acted. */
    public boolean lasting() {
        return status >= 400 && status < 500 && status != 408 && status != 429;
    }
}
