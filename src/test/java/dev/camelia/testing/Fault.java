package dev.camelia.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.time.Duration;

/**
 * A failure for {@link Algolia#inject}. Unless told otherwise it strikes every batch of records until it is cleared.
 * The HTTP client repeats a call by itself when a connection that it reused is dropped.
 */
public final class Fault {
    private final ObjectNode spec;

    private Fault(String effect) {
        spec = Json.object().put("effect", effect).put("path", "^POST /1/(indexes/[^/]+/batch|push/.*)$");
    }

    /** Answers with this status and applies nothing. */
    public static Fault refuse(int status) {
        return new Fault("refuse").with("status", status);
    }

    /** Applies the call and yet answers with this status, as a failing proxy may. */
    public static Fault refuseAfterApplying(int status) {
        return new Fault("refuse-after").with("status", status);
    }

    public static Fault dropBeforeApplying() {
        return new Fault("drop-before");
    }

    public static Fault dropAfterApplying() {
        return new Fault("drop-after");
    }

    /** Drops the connection and keeps the call until {@link Algolia#landLateWrites}. */
    public static Fault applyLate() {
        return new Fault("late");
    }

    /** Applies the call at once and answers after this long. */
    public static Fault stall(Duration time) {
        return new Fault("stall").delayed(time);
    }

    /** Strikes the calls in whose line, such as {@code PUT /1/indexes/a/settings}, this expression is found. */
    public Fault on(String regex) {
        return with("path", regex);
    }

    public Fault onEveryCall() {
        return on("");
    }

    /** Strikes only calls whose body has this text. */
    public Fault containing(String text) {
        return with("containing", text);
    }

    public Fault times(int count) {
        return with("times", count);
    }

    /** Lets this many fitting calls pass first. */
    public Fault after(int count) {
        return with("after", count);
    }

    public Fault saying(String message) {
        return with("message", message);
    }

    /** Refuses in HTML, as a proxy in front of Algolia does. */
    public Fault asHtml() {
        return with("html", true);
    }

    /** Keeps the caller waiting before the answer or the drop, to make it time out. */
    public Fault delayed(Duration time) {
        return with("delayMillis", time.toMillis());
    }

    private Fault with(String name, Object value) {
        spec.putPOJO(name, value);
        return this;
    }

    String json() {
        return spec.toString();
    }
}
