package dev.camelia.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * A record's JSON, read once and without a tree: its top-level fields, each in {@link Canonical} form. That is all that
 * the ledger and the guard need of it.
 */
public final class Outline {
    /** The JSON has been checked or written by us, and a mapping may go beyond the limits for input. */
    private static final JsonFactory PARSERS = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final Comparator<Field> BY_NAME = (a, b) -> a.name.compareTo(b.name);

    public final class Field {
        private final String name;
        private final int start;
        private final int valueStart;
        private final int end;

        private Field(String name, int start, int valueStart, int end) {
            this.name = name;
            this.start = start;
            this.valueStart = valueStart;
            this.end = end;
        }

        public String name() {
            return name;
        }

        /** Whether it is anything but null, or an empty text, list or object. */
        public boolean hasValue() {
            return !form.isEmpty(valueStart);
        }

        /** The value as Algolia takes it: the order of keys and the spelling of numbers are lost. */
        public JsonNode value() {
            return form.decode(valueStart);
        }
    }

    private final byte[] json;
    private final Canonical form;
    private final List<Field> fields;
    private final Field[] sorted;
    private boolean ambiguous;

    /** The JSON with a character for each byte, since a string is the quickest to search. */
    private final String raw;

    private int nextEscape = -1;

    private Outline(byte[] json, JsonParser parser) throws IOException {
        this.json = json;
        raw = new String(json, ISO_8859_1);
        form = new Canonical(json.length);
        parser.nextToken();
        fields = readFields(parser);
        sorted = sort(fields);
    }

    /** @param json an object */
    public static Outline of(byte[] json) {
        try (JsonParser parser = PARSERS.createParser(json)) {
            return new Outline(json, parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Outline of(JsonNode object) {
        return of(Json.bytes(object));
    }

    public byte[] json() {
        return json;
    }

    /** In the order of the JSON. */
    public List<Field> fields() {
        return fields;
    }

    /** Missing if there is no such field. */
    public JsonNode path(String name) {
        for (Field field : sorted) {
            if (field.name.equals(name)) {
                return field.value();
            }
        }
        return Json.MAPPER.missingNode();
    }

    /** Whether every reader understands the JSON alike: it repeats no key, and has no half of a character. */
    public boolean isUnambiguous() {
        return !ambiguous;
    }

    public RecordHash hash(Set<String> ignoredFields) {
        HashStream128 stream = Hashing.xxh3_128().hashStream().putByte(Canonical.OBJECT);
        for (Field field : sorted) {
            if (!ignoredFields.contains(field.name)) {
                stream.putBytes(form.bytes(), field.start, field.end - field.start);
            }
        }
        HashValue128 hash = stream.putByte(Canonical.END_OBJECT).get();
        return new RecordHash(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
    }

    private List<Field> readFields(JsonParser parser) throws IOException {
        List<Field> read = new ArrayList<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            int start = form.length();
            form.text(name);
            int valueStart = form.length();
            readValue(parser.nextToken(), parser);
            read.add(new Field(name, start, valueStart, form.length()));
        }
        return read;
    }

    private Field[] sort(List<Field> unsorted) {
        Field[] byName = unsorted.toArray(new Field[0]);
        Arrays.sort(byName, BY_NAME);
        for (int i = 1; i < byName.length; i++) {
            ambiguous |= byName[i].name.equals(byName[i - 1].name);
        }
        return byName;
    }

    private void readValue(JsonToken token, JsonParser parser) throws IOException {
        switch (token) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> {
                form.tag(Canonical.LIST);
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    readValue(next, parser);
                }
                form.tag(Canonical.END_LIST);
            }
            case VALUE_STRING -> readText(parser);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> form.number(parser);
            case VALUE_TRUE -> form.tag(Canonical.TRUE);
            case VALUE_FALSE -> form.tag(Canonical.FALSE);
            default -> form.tag(Canonical.NULL);
        }
    }

    /** A text without escapes is its own UTF-8, and need not be decoded. */
    private void readText(JsonParser parser) throws IOException {
        int start = (int) parser.currentTokenLocation().getByteOffset() + 1;
        int end = raw.indexOf('"', start);
        if (nextEscape < start) {
            int found = raw.indexOf('\\', start);
            nextEscape = found < 0 ? json.length : found;
        }
        if (end < nextEscape) {
            form.text(json, start, end - start);
        } else {
            ambiguous |= !Address.hasWholeCharacters(parser.getText());
            form.text(parser.getText());
        }
    }

    private void readObject(JsonParser parser) throws IOException {
        form.tag(Canonical.OBJECT);
        int start = form.length();
        Field[] members = sort(readFields(parser));
        byte[] unsorted = Arrays.copyOfRange(form.bytes(), start, form.length());
        int at = start;
        for (Field member : members) {
            System.arraycopy(unsorted, member.start - start, form.bytes(), at, member.end - member.start);
            at += member.end - member.start;
        }
        form.tag(Canonical.END_OBJECT);
    }
}
