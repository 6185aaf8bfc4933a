package dev.camelia.source.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.config.ConfigFile;
import dev.camelia.inbox.Inbox;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Json;
import dev.camelia.model.Report;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedSyncTest extends FeedFixture {
    private static final List<String> SKUS = List.of("00420", "420", "7.10", "7.1", "12E500");

    private static String fileOfSkus(String extension) {
        return switch (extension) {
            case "csv" -> skus("sku,price\n", "%s,9.5", "\n", "\n");
            case "tsv" -> skus("sku\tprice\n", "%s\t9.5", "\n", "\n");
            case "json" -> skus("[", "{'sku':'%s','price':9.5}", ",", "]");
            case "ndjson" -> skus("", "{'sku':'%s','price':9.5}", "\n", "\n");
            default -> skus("<?xml version='1.0'?><all>", "<part><sku>%s</sku><price>9.5</price></part>", "", "</all>");
        };
    }

    private static String skus(String start, String row, String between, String end) {
        return quoted(SKUS.stream().map(row::formatted).collect(Collectors.joining(between, start, end)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "json", "ndjson", "xml"})
    void keepsSkusAsTheyAreSpeltHoweverTheFileIsMarkedOrPacked(String extension) throws IOException {
        feed("", "fields: {price: {type: number}}");
        String file = fileOfSkus(extension);
        drop("full/a." + extension, "\uFEFF" + file);
        assertLive(SKUS.stream()
                .map(sku -> "{'objectID':'" + sku + "','sku':'" + sku + "','price':9.5}")
                .toArray(String[]::new));

        for (Map.Entry<String, byte[]> form : Map.of(
                        extension,
                        file.getBytes(UTF_8),
                        extension + ".gz",
                        gzip(file),
                        "zip",
                        zip("in/b." + extension, file))
                .entrySet()) {
            assertThat(drop("full/b." + form.getKey(), form.getValue()).get(Report.Figure.READ))
                    .isEqualTo(5);
            assertThat(algolia.operations()).isZero();
            assertThat(rig.held()).isEmpty();
        }
    }

    @Test
    void keepsTheSpellingOfIdsThatJsonHasAsNumbers() throws IOException {
        feed("");
        drop("full/a.json", quoted("[{'sku':420},{'sku':7.10},{'SKU':7.1},{'sku':12E500}]"));
        assertLive(
                "{'objectID':'420','sku':420}",
                "{'objectID':'7.10','sku':'7.10'}",
                "{'objectID':'7.1','sku':'7.1'}",
                "{'objectID':'12E500','sku':'12E500'}");
    }

    @Test
    void aDeltaReplacesWholeRecordsAndItsLastWordCounts() throws IOException {
        feed("");
        drop("full/a.csv", table(3));
        drop(
                "changes/1.csv",
                "sku,price,_deleted\nP-1,11,\nP-2,,TRUE\nP-1,12,false\nP-4,1,\nP-4,,1\nP-3,,yes\nP-3,5,no\n");
        assertLive("{'objectID':'P-1','sku':'P-1','price':'12'}", "{'objectID':'P-3','sku':'P-3','price':'5'}");
        assertThat(algolia.operations()).isEqualTo(3);
    }

    @Test
    void aMergingDeltaChangesOnlyTheFieldsThatItHas() throws IOException {
        feed("merge: true");
        drop("full/a.csv", table(2));
        drop("changes/1.csv", "SKU;PRICE\nP-1;11\nP-3;4\n");
        drop(
                "changes/2.ndjson",
                quoted(
                        "{'sku':'P-1','stock':3}\n{'sku':'P-2','_deleted':true}\n{'sku':'P-2','name':'New'}\n{'sku':'P-3','_deleted':true}"));
        assertLive(
                "{'objectID':'P-1','sku':'P-1','name':'Part 1','price':'11','stock':3}",
                "{'objectID':'P-2','sku':'P-2','name':'New'}");
    }

    @Test
    void aDeltaFromDuringTheExportIsAppliedAgainOverIt() throws IOException {
        feed("merge: true, overlap: 10m");
        drop("full/a.csv", table(1));
        drop("changes/1.csv", "sku,price\nP-1,11\n");
        drop("full/b.csv", table(1).replace("Part", "Piece"));
        assertLive("{'objectID':'P-1','sku':'P-1','name':'Piece 1','price':'11'}");
    }

    @Test
    void groupsRowsWhereverTheyStand() throws IOException {
        feed("group: sizes");
        drop("full/a.csv", "sku,name,size\nA,,S\nB,Cap,\nA,Shirt,M\n");
        String cap = "{'objectID':'B','sku':'B','name':'Cap','size':'','sizes':[{'sku':'B','name':'Cap'}]}";
        assertLive(
                cap,
                "{'objectID':'A','sku':'A','name':'Shirt','size':'S','sizes':[{'sku':'A','size':'S'},{'sku':'A','name':'Shirt','size':'M'}]}");

        drop("changes/1.csv", "sku,size\nA,L\n");
        assertLive(cap, "{'objectID':'A','sku':'A','size':'L','sizes':[{'sku':'A','size':'L'}]}");
    }

    @Test
    void mergesIntoTheRowsOfAGroup() throws IOException {
        feed("group: sizes, merge: true, row-id: size");
        drop("full/a.csv", "sku,size,price\nA,S,1\nA,M,2\nB,S,3\nC,S,4\nC,M,5\nD,S,6\nD,M,7\n");
        drop("changes/1.csv", "sku,size,price,_deleted\nA,M,9,\nA,L,8,\nA,S,,1\nB,S,,1\nC,,,1\nD,,2,\n");
        assertThat(live()).containsOnlyKeys("A", "D");
        assertThat(live().get("A").path("sizes").findValuesAsText("price")).containsExactly("9", "8");
        assertThat(live().get("D").path("sizes").findValuesAsText("price")).containsExactly("2", "2");
        assertThat(live().get("D").path("sizes").findValuesAsText("size")).containsExactly("S", "M");
    }

    @Test
    void aHeaderInAnotherLetterCaseChangesNothingOnceTheColumnsAreNamed() throws IOException {
        feed("columns: [name, price]");
        drop("full/a.csv", table(3));
        assertThat(drop("full/b.csv", table(3).replace("sku,name,price", "SKU,NAME,Price"))
                        .get(Report.Figure.READ))
                .isEqualTo(3);
        assertThat(algolia.operations()).isZero();
    }

    @Test
    void takesRecordsFromARouteWithNoFolderAtAll() throws InterruptedException {
        start("parts: {source: {type: feed, id: sku, merge: true}}");
        Inbox inbox = rig.engine().inbox().orElseThrow();
        inbox.receive(List.of(
                Json.object().put("sku", "A").put("name", "Tea"), Json.object().put("sku", "B")));
        inbox.receive(List.of(
                Json.object().put("sku", "A").put("price", 2),
                Json.object().put("sku", "B").put("_deleted", true)));
        assertThatThrownBy(() -> inbox.receive(
                        List.of(Json.object().put("sku", "C"), Json.object().put("name", "No id"))))
                .hasMessageContaining("a record from a route has no text or number in \"sku\"");
        rig.sync();
        assertLive("{'objectID':'A','sku':'A','name':'Tea','price':2}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "snapshots: a, deltas: a | the same place",
                "group: rows, merge: true | Set row-id",
                "row-id: size | row-id has no effect",
                "id: sku, group: sku | cannot name the list",
                "encoding: klingon | is not known",
                "separator: semicolon | Give one character",
                "header: 0 | name the cells in columns"
            })
    void refusesSettingsThatCannotWork(String keys, String message) {
        assertThatThrownBy(() -> ConfigFile.block("{" + keys + "}", FeedSettings.class, folder))
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining(message);
    }
}
