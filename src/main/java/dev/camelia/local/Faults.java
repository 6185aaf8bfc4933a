package dev.camelia.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Parameters;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Request;
import dev.camelia.local.store.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The failures that a test has asked for. The first one that fits a request strikes it. */
final class Faults {
    private static final Logger LOG = LoggerFactory.getLogger(Faults.class);
    private static final List<String> EFFECTS =
            List.of("refuse", "refuse-after", "drop-before", "drop-after", "late", "stall");

    private static final class Fault {
        final JsonNode spec;
        final Pattern line;
        long toSkip;
        long left;

        Fault(JsonNode spec) {
            this.spec = spec;
            line = Parameters.regex(spec.path("path").asText());
            toSkip = spec.path("after").asLong();
            left = spec.path("times").asLong(Long.MAX_VALUE);
        }

        boolean strikes(Request request) {
            boolean fits = left > 0
                    && line.matcher(request.line()).find()
                    && (!spec.has("containing")
                            || new String(request.body(), UTF_8)
                                    .contains(spec.path("containing").asText()));
            if (!fits || toSkip-- > 0) {
                return false;
            }
            left--;
            return true;
        }
    }

    private final List<Fault> faults = new ArrayList<>();
    private final List<Runnable> late = new ArrayList<>();

    synchronized void add(JsonNode spec) {
        if (!EFFECTS.contains(spec.path("effect").asText())) {
            throw ApiError.badRequest("effect must be one of " + EFFECTS);
        }
        faults.add(new Fault(spec));
    }

    synchronized void clear() {
        faults.clear();
    }

    /** Applies the requests that were kept back, and tells how many there were. */
    int land() {
        List<Runnable> landing;
        synchronized (this) {
            landing = List.copyOf(late);
            late.clear();
        }
        landing.forEach(Runnable::run);
        return landing.size();
    }

    /** The answer to a request, or none if its connection is to be dropped. */
    Optional<Reply> around(Request request, Supplier<Reply> serve) throws InterruptedException {
        Optional<JsonNode> struck = strike(request);
        if (struck.isEmpty()) {
            return Optional.of(serve.get());
        }
        JsonNode spec = struck.get();
        Optional<Reply> reply = switch (spec.path("effect").asText()) {
            case "refuse" -> Optional.of(refusal(spec));
            case "refuse-after" -> Optional.of(serve.get()).map(lost -> refusal(spec));
            case "drop-after" -> Optional.of(serve.get()).filter(lost -> false);
            case "stall" -> Optional.of(serve.get());
            case "late" -> keep(serve);
            default -> Optional.empty();
        };
        Thread.sleep(Math.max(0, spec.path("delayMillis").asLong()));
        return reply;
    }

    private synchronized Optional<JsonNode> strike(Request request) {
        return faults.stream()
                .filter(fault -> fault.strikes(request))
                .findFirst()
                .map(fault -> fault.spec);
    }

    private synchronized Optional<Reply> keep(Supplier<Reply> serve) {
        late.add(() -> {
            Reply unheard = serve.get();
            LOG.debug("A late write was answered with {}", unheard.status());
        });
        return Optional.empty();
    }

    private static Reply refusal(JsonNode spec) {
        int status = spec.path("status").asInt(503);
        if (spec.path("html").asBoolean()) {
            return new Reply(
                    status, "text/html", ("<html><body><h1>" + status + "</h1></body></html>").getBytes(UTF_8));
        }
        String usual = switch (status) {
            case 401, 403 -> Keys.INVALID;
            case 429 -> "Too many requests";
            default -> "Refused on request";
        };
        return new ApiError(status, spec.path("message").asText(usual)).reply();
    }
}
