package dev.camelia.algolia;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import okhttp3.Interceptor;
import okhttp3.Response;

/**
 * Watches what happens on the wire during a call. The client moves on to its next host after a timeout and reports
 * only the last outcome, yet the attempt that timed out may still be applied.
 */
final class Attempts implements Interceptor {
    static final String HEADER = "Request-ID";

    static final class Log {
        final String id = UUID.randomUUID().toString();
        volatile boolean unanswered;
        volatile boolean maybeApplied;
        volatile int lastStatus;
    }

    private final Map<String, Log> logs = new ConcurrentHashMap<>();

    <T> T watch(Log log, Supplier<T> call) {
        logs.put(log.id, log);
        try {
            return call.get();
        } finally {
            logs.remove(log.id);
        }
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        Log log = logs.getOrDefault(requireNonNullElse(chain.request().header(HEADER), ""), new Log());
        int status = 0;
        try {
            Response response = chain.proceed(chain.request());
            status = response.code();
            return response;
        } finally {
            log.lastStatus = status;
            // A gateway that gave up says nothing about the server behind it.
            if (status == 0 || status == 408 || status == 502 || status == 504) {
                log.unanswered = true;
            }
            if (status < 400 || status == 408 || status >= 500) {
                log.maybeApplied = true;
            }
        }
    }
}
