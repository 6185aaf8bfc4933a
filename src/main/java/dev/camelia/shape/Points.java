package dev.camelia.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.model.Json;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads places as Algolia's {@code _geoloc} wants them. */
final class Points {
    private static final String DEGREES = "([-+]?\\d{1,3}(?:[.,]\\d{1,20})?)";
    private static final Pattern ONE = Pattern.compile(DEGREES);
    private static final Pattern PAIR = Pattern.compile(DEGREES + "(?: *; *|, +| +)" + DEGREES);
    private static final Pattern TIGHT_PAIR =
            Pattern.compile("([-+]?\\d{1,3}\\.\\d{1,20}),([-+]?\\d{1,3}(?:\\.\\d{1,20})?)");
    private static final String REMEDY =
            "Give it as \"48.85, 2.35\", latitude first, or name both fields: from: [lat, lng].";

    private Points() {}

    static JsonNode of(JsonNode value) {
        if (value.path("type").asText().equals("Point")) {
            // GeoJSON has the longitude first.
            return of(
                    value.path("coordinates").path(1), value.path("coordinates").path(0));
        } else if (value.isObject()) {
            return of(first(value, "lat", "latitude"), first(value, "lng", "lon", "long", "longitude"));
        }
        String text = Conversion.text(value).strip();
        return Stream.of(PAIR, TIGHT_PAIR)
                .map(pattern -> pattern.matcher(text))
                .filter(Matcher::matches)
                .findFirst()
                .map(pair -> of(TextNode.valueOf(pair.group(1)), TextNode.valueOf(pair.group(2))))
                .orElseThrow(() -> Unfit.value(text, "is not a point", REMEDY));
    }

    static JsonNode of(JsonNode latitude, JsonNode longitude) {
        return Json.object()
                .put("lat", degrees(latitude, "latitude", 90))
                .put("lng", degrees(longitude, "longitude", 180));
    }

    private static JsonNode first(JsonNode object, String... names) {
        return Stream.of(names).filter(object::has).findFirst().map(object::get).orElseGet(object::deepCopy);
    }

    // Degrees never reach a thousand, so either mark is the decimal one.
    private static BigDecimal degrees(JsonNode value, String name, int most) {
        String text = value.isContainerNode()
                ? value.toString()
                : Conversion.text(value).strip();
        return Optional.of(text)
                .filter(ONE.asMatchPredicate())
                .map(digits -> new BigDecimal(digits.replace(',', '.')))
                .or(() -> Optional.of(value).filter(JsonNode::isNumber).map(JsonNode::decimalValue))
                .filter(degrees -> degrees.abs().doubleValue() <= most)
                .orElseThrow(() -> Unfit.value(text, "is not a " + name + " from -" + most + " to " + most, REMEDY));
    }
}
