package dev.camelia.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.model.BadInput;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonRowsTest {
    private static Reads read(String name, String json) throws IOException {
        return Reads.of(name, json.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "p.json | [{'sku':'A'},{'sku':'B'}]",
                "p.json | {'total':2,'data':{'products':[{'sku':'A'},{'sku':'B'}]}}",
                "p.json | {'sku':'A'}/{'sku':'B'}",
                "p.ndjson | {'sku':'A'}// {'sku':'B'} /",
                "p.jsonl | [/{'sku':'A'},/{'sku':'B'}]",
                "p.json | [{'sku':'A',},{'sku':'B'},]",
                "export | [{'sku':'A'},{'sku':'B'}]"
            })
    void findsTheRecords(String name, String content) throws IOException {
        assertThat(read(name, content.replace("/", "\r\n")).json()).containsExactly("{'sku':'A'}", "{'sku':'B'}");
    }

    @Test
    void anEmptyListUnderAKeyIsAFileWithNoRows() throws IOException {
        Reads reads = read("p.json", "{'errors':[],'products':[]}");
        assertThat(reads.bad).isEmpty();
        assertThat(reads.notes).containsExactly("p.json has no rows");
        assertThat(read("p.json", "{'errors':[],'products':[{'sku':'A'}]}").ids())
                .containsExactly("A");
    }

    @Test
    void asksWhichOfSeveralListsIsMeant() throws IOException {
        String json = "{\"brands\":[{\"sku\":\"X\"}],\"data\":{\"items\":[{\"sku\":\"A\"}]}}";
        assertThatThrownBy(() -> Reads.of("p.json", json)).hasMessageContaining("several lists: brands, data.items");
        assertThat(Reads.of("p.json", json.getBytes(UTF_8), Reads.record("data.items"))
                        .ids())
                .containsExactly("A");
        assertThatThrownBy(() -> Reads.of("p.json", json.getBytes(UTF_8), Reads.record("items")))
                .hasMessageContaining("has no list under \"items\"");
    }

    @Test
    void keepsALinesBytesAndTakesOnlyTheOutermostId() throws IOException {
        String line = "{\"parts\": [{\"sku\": \"inner\"}],  \"sku\": 7.10, \"name\": \"thé\"}";
        Reads reads = Reads.of("p.ndjson", line + "\n");
        assertThat(reads.ids()).containsExactly("7.10");
        assertThat(reads.rows.get(0).json()).isEqualTo(line.getBytes(UTF_8));
        assertThat(reads.openEnded).isTrue();
    }

    @Test
    void holdsBadLinesAndGoesOn() throws IOException {
        Reads reads = read(
                "p.ndjson",
                String.join(
                        "\n",
                        "{'sku':'A','price':}",
                        "42",
                        "{'sku':null}",
                        "{'sku':'D','a':" + "[".repeat(100_000),
                        "{'sku':'E','_deleted':'maybe'}",
                        "{'sku':'F'}{'sku':'G'}",
                        "{'sku':'H','text':'" + "x".repeat(Row.MAX_BYTES) + "'}",
                        "{'sku':'I','weight':1e999999999}",
                        "{'sku':'Z','_deleted':true}"));
        assertThat(reads.rows).singleElement().matches(row -> row.id().equals("Z") && row.deleted());
        assertThat(reads.causes())
                .zipSatisfy(
                        List.of(
                                "1 (A) is not valid JSON",
                                "2 is not a JSON object",
                                "3 has no text or number in \"sku\"",
                                "4 (D) is nested more than 100 levels deep",
                                "5 (E) has \"maybe\" in _deleted",
                                "6 (F) has more than one JSON value",
                                "7 (H) is longer than 4 MB",
                                "8 (I) has a number that is out of range"),
                        (cause, start) -> assertThat(cause).startsWith("p.ndjson line " + start));
    }

    @Test
    void holdsOnlyTheRecordWithANumberThatJsonLacks() throws IOException {
        Reads reads = read("p.json", "[{'sku':'A','price':NaN},\n{'sku':'B'}]");
        assertThat(reads.ids()).containsExactly("B");
        assertThat(reads.causes()).containsExactly("p.json line 1 (A) is not valid JSON: Non-standard token 'NaN'");
    }

    @Test
    void refusesAListWhereverItIsCut() {
        String json = "[{'sku':'A','n':[1.5,true,null]},\n{'sku':'B','o':{'k':'v'}}]";
        for (int length = 0; length < json.length(); length++) {
            String cut = json.substring(0, length);
            assertThatThrownBy(() -> read("p.json", cut), cut).isInstanceOf(BadInput.class);
        }
    }

    @Test
    void blamesTheSettingWhenNoRecordHasTheId() {
        assertThatThrownBy(() -> read("p.json", "[{'id':1,'name':'a'},{'id':2}]"))
                .hasMessageContaining("p.json has no field \"sku\"; it has id, name. Set id");
    }
}
