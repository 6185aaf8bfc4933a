package dev.camelia.local.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;

/**
 * An HTTP request, read whole.
 *
 * @param path its segments, decoded after the split because an objectID may hold a slash
 * @param wireBytes the size of the body as it was sent
 */
public record Request(
        String method,
        List<String> path,
        Map<String, String> query,
        String appId,
        String apiKey,
        String referer,
        byte[] body,
        long wireBytes) {
    private static final int MAX_BODY_BYTES = 256_000_000;
    private static final int MAX_KEPT_BYTES = 1 << 23;

    // Few bodies say how long they are, and growing a new buffer for each costs more than reading it.
    private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[1 << 13]);

    public static Request read(HttpExchange exchange) throws IOException {
        Map<String, String> query =
                form(Objects.toString(exchange.getRequestURI().getRawQuery(), ""));
        Function<String, String> header =
                name -> Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
        // The browser client puts its credentials in the query, which spares it a preflight request.
        Function<String, String> credential = name -> query.entrySet().stream()
                .filter(parameter -> parameter.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(header.apply(name));
        byte[] sent = bounded(exchange.getRequestBody());
        return new Request(
                exchange.getRequestMethod(),
                Arrays.stream(exchange.getRequestURI().getRawPath().split("/", -1))
                        .skip(1)
                        .map(segment -> decode(segment.replace("+", "%2B")))
                        .toList(),
                query,
                credential.apply("x-algolia-application-id"),
                credential.apply("x-algolia-api-key"),
                header.apply("Referer"),
                header.apply("Content-Encoding").equalsIgnoreCase("gzip") && sent.length > 0 ? inflate(sent) : sent,
                sent.length);
    }

    private static byte[] inflate(byte[] gzip) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(gzip), 1 << 16)) {
            return bounded(in);
        } catch (IOException e) {
            throw ApiError.badRequest("Invalid gzip body: " + e.getMessage());
        }
    }

    private static byte[] bounded(InputStream in) throws IOException {
        byte[] buffer = BUFFER.get();
        int size = in.readNBytes(buffer, 0, buffer.length);
        while (size == buffer.length) {
            if (size > MAX_BODY_BYTES) {
                throw new ApiError(413, "The request is larger than " + MAX_BODY_BYTES + " bytes");
            }
            buffer = Arrays.copyOf(buffer, Math.min(2 * size, MAX_BODY_BYTES + 1));
            size += in.readNBytes(buffer, size, buffer.length - size);
        }
        if (buffer.length <= MAX_KEPT_BYTES) {
            BUFFER.set(buffer);
        }
        return Arrays.copyOf(buffer, size);
    }

    /** Reads {@code a=1&b=2}. */
    static Map<String, String> form(String encoded) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String pair : encoded.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!parts[0].isEmpty()) {
                values.put(decode(parts[0]), parts.length > 1 ? decode(parts[1]) : "");
            }
        }
        return values;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw ApiError.badRequest("Invalid percent-encoding: " + e.getMessage());
        }
    }

    /** Such as {@code POST /1/indexes/products/batch}. */
    public String line() {
        return method + " /" + String.join("/", path);
    }

    public JsonNode json() {
        return body.length == 0 ? Trees.object() : Trees.parse(body);
    }

    public ObjectNode object() {
        if (json() instanceof ObjectNode object) {
            return object;
        }
        throw ApiError.badRequest("Expecting an object as the body");
    }

    public boolean flag(String name, boolean otherwise) {
        String value = query.get(name);
        return value == null ? otherwise : value.equals("true") || value.equals("1");
    }

    public int number(String name, int otherwise) {
        String value = query.getOrDefault(name, String.valueOf(otherwise));
        if (!value.matches("\\d{1,9}")) {
            throw ApiError.badRequest("Invalid value for \"" + name + "\" parameter, expected a whole number");
        }
        return Integer.parseInt(value);
    }
}
