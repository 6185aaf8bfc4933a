package dev.camelia.storefront;

import dev.camelia.model.Text;

/** A request that is answered with an error status and a sentence. */
final class Rejection extends RuntimeException {
    final int status;

    Rejection(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    static Rejection unknown(String what, String name) {
        return new Rejection(404, "There is no " + what + " " + Text.quote(name) + ".");
    }
}
