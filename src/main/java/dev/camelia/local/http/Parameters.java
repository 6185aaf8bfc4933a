package dev.camelia.local.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Search parameters, which come as JSON members, as one URL-encoded string, or both. */
public final class Parameters {
    private static final Set<String> ALWAYS_TEXT = Set.of(
            "query",
            "filters",
            "facetQuery",
            "userToken",
            "highlightPreTag",
            "highlightPostTag",
            "snippetEllipsisText",
            "cursor");
    private static final Pattern JSON = Pattern.compile("(?s)[\\[{].*|true|false|-?\\d{1,18}(\\.\\d+)?");

    private Parameters() {}

    public static ObjectNode of(JsonNode body) {
        ObjectNode parameters = decode(body.path("params").asText());
        body.forEachEntry(parameters::set);
        parameters.remove("params");
        return parameters;
    }

    public static ObjectNode decode(String encoded) {
        return typed(Request.form(encoded));
    }

    public static ObjectNode typed(Map<String, String> texts) {
        ObjectNode parameters = Trees.object();
        texts.forEach((name, text) -> parameters.set(name, value(name, text)));
        return parameters;
    }

    public static Pattern regex(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw ApiError.badRequest("Invalid regular expression " + text + ": " + e.getDescription());
        }
    }

    private static JsonNode value(String name, String text) {
        if (ALWAYS_TEXT.contains(name)) {
            return TextNode.valueOf(text);
        }
        if (JSON.matcher(text).matches()) {
            return Trees.parse(text);
        }
        boolean list = name.startsWith("attributesTo")
                || name.startsWith("restrict")
                || name.equals("facets")
                || name.equals("ruleContexts");
        return list ? Trees.array(text.isEmpty() ? List.of() : List.of(text.split(",", -1))) : TextNode.valueOf(text);
    }
}
