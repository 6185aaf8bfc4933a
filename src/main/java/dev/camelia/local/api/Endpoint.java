package dev.camelia.local.api;

import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One operation of an API.
 *
 * @param name as in Algolia's specification
 * @param pattern the method and the path, with {@code {name}} for a variable segment
 * @param right what the key needs
 */
public record Endpoint(String name, List<String> pattern, String right, Function<Call, Reply> handler) {

    public static Endpoint of(String name, String line, String right, Function<Call, Reply> handler) {
        return new Endpoint(
                name, List.of(line.replace("{i}", "/1/indexes/{index}").split(" ?/", -1)), right, handler);
    }

    /** The path's variables, if the request is for this endpoint. */
    public Optional<Map<String, String>> match(Request request) {
        if (!pattern.get(0).equals(request.method())
                || pattern.size() != request.path().size() + 1) {
            return Optional.empty();
        }
        Map<String, String> variables = new HashMap<>();
        for (int i = 1; i < pattern.size(); i++) {
            String expected = pattern.get(i);
            String segment = request.path().get(i - 1);
            if (expected.startsWith("{")) {
                variables.put(expected.substring(1, expected.length() - 1), segment);
            } else if (!expected.equals(segment)) {
                return Optional.empty();
            }
        }
        return Optional.of(variables);
    }

    /** Lets a fixed segment, such as {@code settings}, win over a variable one, such as an objectID. */
    public long variables() {
        return pattern.stream().filter(segment -> segment.startsWith("{")).count();
    }
}
