package dev.camelia.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlineTest {
    /** The hashes are those in ledgers of the first release. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                                 | dc7048f8f8747f561349cde127705c16
            {"b":[1,2.5,null,true,false],"a":{"y":"","x":{}}}                                  | e12bcc6a1db308e88df3397efcfd8baa
            { "a" : {"x":{ }, "y":""}, "b":[1.0, 25e-1, null, true, false] }                   | e12bcc6a1db308e88df3397efcfd8baa
            {"n":"Grüße 日本 😀","q":"a\\"b"}                                                   | 3c18e5ab295cdd80945a1061f8f14dd1
            {"q":"a\\u0022b","\\u006e":"Gr\\u00fcße 日本 \\ud83d\\ude00"}                        | 3c18e5ab295cdd80945a1061f8f14dd1
            {"big":12345678901234567890,"most":9223372036854775807,"whole":1.0e2,"zero":-0.0}  | 6798bae6e097508d83306d9d72dda025
            """)
    void theHashIsThatOfStoredLedgersHoweverTheRecordIsSpelled(String json, String expected) {
        Outline outline = outline(json);
        RecordHash hash = outline.hash(Set.of());
        assertThat("%016x%016x".formatted(hash.high(), hash.low())).isEqualTo(expected);
        assertThat(RecordHash.of(Json.parse(json), Set.of())).isEqualTo(hash);
        assertThat(outline.isUnambiguous()).isTrue();
    }

    @Test
    void onlyTopLevelFieldsCanBeIgnored() {
        RecordHash hash = outline("{\"at\":1,\"n\":{\"at\":1}}").hash(Set.of("at"));
        assertThat(outline("{\"n\":{\"at\":1}}").hash(Set.of())).isEqualTo(hash);
        assertThat(outline("{\"at\":1,\"n\":{\"at\":2}}").hash(Set.of("at"))).isNotEqualTo(hash);
    }

    @Test
    void aRepeatedKeyOrHalfACharacterIsAmbiguous() {
        assertThat(List.of("{\"a\":1,\"a\":1}", "{\"a\":[{\"b\":1,\"c\":1,\"b\":2}]}", "{\"a\":[\"\\ud83d\"]}"))
                .noneMatch(json -> outline(json).isUnambiguous());
    }

    @Test
    void valuesAreReadBack() {
        String json = "{\"z\":{\"USD\":[1.5,2],\"EUR\":null},\"t\":\"é\",\"yes\":true,\"no\":false,\"zero\":0,"
                + "\"null\":null,\"text\":\"\",\"list\":[],\"object\":{}}";
        Outline outline = outline(json);
        assertThat(outline.fields())
                .allMatch(
                        field -> RecordHash.same(field.value(), Json.parse(json).get(field.name())));
        assertThat(outline.fields().stream().filter(Outline.Field::hasValue).map(Outline.Field::name))
                .containsExactly("z", "t", "yes", "no", "zero");
        assertThat(outline.path("absent").isMissingNode()).isTrue();
    }

    private static Outline outline(String json) {
        return Outline.of(json.getBytes(UTF_8));
    }
}
