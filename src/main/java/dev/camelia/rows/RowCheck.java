package dev.camelia.rows;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.camelia.model.Address;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Tells sound rows from bad ones, in the same words for every format. */
final class RowCheck {
    static final String TOO_LONG = "is longer than " + (Row.MAX_BYTES >> 20) + " MB";
    static final String TOO_DEEP = "is nested more than " + Json.MAX_DEPTH + " levels deep";

    private static final Set<String> TRUE = Set.of("true", "1", "yes", "y");
    private static final Set<String> FALSE = Set.of("false", "0", "no", "n", "");

    private static final Pattern ADVICE_FOR_PROGRAMMERS =
            Pattern.compile("(?s)( \\((start marker|for \\w+ starting) at|: enable `| \\(not recognized as one).*");

    private final IntFunction<String> place;
    private final Layout layout;
    private final String idField;
    private final RowSink sink;
    private boolean metIdField;
    private boolean metAnyRow;
    private Optional<List<String>> fieldsWithoutId = Optional.empty();

    /** What a pass over a JSON row found before its end or its fault. */
    static final class Scan {
        String id = "";
        String deleted = "";
        boolean endedEarly;
        Optional<String> fault = Optional.empty();
    }

    RowCheck(IntFunction<String> place, Layout layout, RowSink sink) {
        this.place = place;
        this.layout = layout;
        this.sink = sink;
        idField = layout.id().orElse("");
    }

    void json(int line, byte[] json) {
        json(line, json, scan(json));
    }

    void json(int line, byte[] json, Scan scan) {
        if (scan.fault.isPresent()) {
            bad(line, scan.id, false, scan.fault.get(), "Correct the row.");
        } else {
            row(line, scan.id, scan.deleted, json);
        }
    }

    /** Checks the syntax and picks out two fields without building a tree, which is most of a large file's cost. */
    Scan scan(byte[] json) {
        Scan scan = new Scan();
        try (JsonParser parser = Json.MAPPER.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                scan.fault = Optional.of("is not a JSON object");
                return scan;
            }
            boolean exact = false;
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                if (layout.isId(name) && (!exact || name.equals(idField))) {
                    exact = name.equals(idField);
                    metIdField = true;
                    scan.id = value == JsonToken.VALUE_STRING || value.isNumeric() ? parser.getText() : "";
                } else if (name.equalsIgnoreCase(Row.DELETED) && value != JsonToken.VALUE_NULL) {
                    scan.deleted = parser.getText();
                }
                // An id such as 12E500 is taken as text.
                if (!skipValue(parser)
                        && !(layout.isId(name) && value.isNumeric() && !hasEndlessExponent(parser.getText()))) {
                    scan.fault = Optional.of("has a number that is out of range in " + Text.quote(name));
                }
            }
            if (parser.nextToken() != null) {
                scan.fault = Optional.of("has more than one JSON value");
            }
        } catch (IOException e) {
            scan.fault = Optional.of(describe(e));
            scan.endedEarly = endedEarly(e);
        }
        return scan;
    }

    /** Returns whether every number in it is one that Algolia can hold. */
    private static boolean skipValue(JsonParser parser) throws IOException {
        boolean finite = true;
        int depth = 0;
        do {
            JsonToken token = parser.currentToken();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            finite &= token != JsonToken.VALUE_NUMBER_FLOAT || fitsADouble(parser);
        } while (depth > 0 && parser.nextToken() != null);
        return finite;
    }

    private static boolean fitsADouble(JsonParser parser) throws IOException {
        String number = parser.getText();
        boolean plain = number.indexOf('e') < 0 && number.indexOf('E') < 0 && number.length() < Double.MAX_EXPONENT / 4;
        return plain || (Double.isFinite(parser.getDoubleValue()) && !hasEndlessExponent(number));
    }

    private static boolean hasEndlessExponent(String number) {
        return number.matches(".*[eE][-+]?0*[1-9]\\d{3,}");
    }

    static boolean endedEarly(IOException fault) {
        return String.valueOf(fault.getMessage()).startsWith("Unexpected end-of-input");
    }

    static String describe(IOException fault) {
        String message = fault instanceof JsonProcessingException json ? json.getOriginalMessage() : fault.toString();
        if (fault instanceof StreamConstraintsException) {
            return message.contains("nesting") ? TOO_DEEP : "has a value that is too long";
        }
        return "is not valid JSON: "
                + Text.shorten(ADVICE_FOR_PROGRAMMERS.matcher(message).replaceFirst(""), 160);
    }

    void row(int line, String id, String deleted, byte[] json) {
        String flag = deleted.strip().toLowerCase(Locale.ROOT);
        if (layout.id().isPresent() && id.isBlank()) {
            if (!metIdField && fieldsWithoutId.isEmpty()) {
                fieldsWithoutId = Optional.of(
                        Json.parse(json).propertyStream().map(Map.Entry::getKey).toList());
            }
            bad(line, "", false, "has no text or number in " + Text.quote(idField), "Give the row an id.");
        } else if (!Address.storable(id)) {
            bad(
                    line,
                    "",
                    false,
                    "has an id that is longer than " + Text.number(Address.MAX_BYTES) + " bytes or is not text",
                    "Correct the id.");
        } else if (!FALSE.contains(flag) && !TRUE.contains(flag)) {
            bad(line, id, true, "has " + Text.quote(deleted) + " in " + Row.DELETED, "Write true or false.");
        } else {
            metAnyRow = true;
            sink.row(new Row(line, id, TRUE.contains(flag), json));
        }
    }

    void bad(int line, String id, boolean certain, String cause, String remedy) {
        metAnyRow = true;
        String usable = id.isBlank() || !Address.storable(id) ? "" : id;
        String named = usable.isEmpty() ? "" : " (" + Text.shorten(usable, 80) + ")";
        sink.bad(new BadRow(
                line,
                usable,
                certain && !usable.isEmpty(),
                new Problem(place.apply(line) + named + " " + cause, remedy)));
    }

    boolean metAnyRow() {
        return metAnyRow;
    }

    void metIdField() {
        metIdField = true;
    }

    /** The fields of the first row, if no row has had the id field: then the setting is at fault, not the rows. */
    Optional<List<String>> fieldsIfNoIds() {
        return metIdField ? Optional.empty() : fieldsWithoutId;
    }
}
