package dev.camelia.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run has done so far.
 *
 * @param phase what it is doing, for a progress bar
 * @param inputs the files that it took in
 * @param error why it failed, or empty
 * @param details what only one kind of run has to tell, such as the differences that a verify found
 */
public record Report(
        Map<Figure, Long> figures,
        Duration duration,
        String phase,
        List<String> inputs,
        List<String> notes,
        String error,
        JsonNode details) {

    /** The one phase that is no sign of progress. */
    public static final String WAITING_FOR_ALGOLIA = "waiting for Algolia";

    public static final Report EMPTY = of(Map.of(), Duration.ZERO, "", List.of());

    public static Report of(Map<Figure, Long> figures, Duration duration, String phase, List<String> notes) {
        return new Report(figures, duration, phase, List.of(), notes, "", Json.object());
    }

    public Report with(JsonNode otherDetails) {
        return new Report(figures, duration, phase, inputs, notes, error, otherDetails);
    }

    public enum Figure {
        /** Rows or elements read from inputs. */
        READ,
        /** Units built. */
        BUILT,
        /** Units still in the queue. */
        WAITING,
        /** Records built and found as they already were: operations saved. */
        UNCHANGED,
        /** Records written. */
        SENT,
        DELETED,
        /** Write requests that Algolia accepted. */
        REQUESTS,
        /** Write requests that failed and were made up for. */
        RETRIES,
        HELD;

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public long get(Figure figure) {
        return figures.getOrDefault(figure, 0L);
    }

    public Report failed(String why) {
        return new Report(figures, duration, "", inputs, notes, why, details);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        for (Figure figure : Figure.values()) {
            json.put(figure.key(), get(figure));
        }
        json.put("millis", duration.toMillis()).put("phase", phase).put("error", error);
        inputs.forEach(json.putArray("inputs")::add);
        notes.forEach(json.putArray("notes")::add);
        if (!details.isEmpty()) {
            json.set("details", details);
        }
        return json;
    }

    public static Report from(JsonNode json) {
        Map<Figure, Long> figures = new EnumMap<>(Figure.class);
        for (Figure figure : Figure.values()) {
            figures.put(figure, json.path(figure.key()).asLong());
        }
        return new Report(
                figures,
                Duration.ofMillis(json.path("millis").asLong()),
                json.path("phase").asText(),
                json.path("inputs").valueStream().map(JsonNode::asText).toList(),
                json.path("notes").valueStream().map(JsonNode::asText).toList(),
                json.path("error").asText(),
                json.path("details"));
    }

    /** One line: {@code read 2,356, built 1, sent 1, deleted 0, unchanged 0, held 0 in 1.2 s}. */
    public String summary() {
        return Stream.of(Figure.READ, Figure.BUILT, Figure.SENT, Figure.DELETED, Figure.UNCHANGED, Figure.HELD)
                        .map(figure -> figure.key() + " " + Text.number(get(figure)))
                        .collect(Collectors.joining(", "))
                + " in " + Text.duration(duration);
    }
}
