package dev.camelia.source.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.SourceType;
import dev.camelia.model.Json;
import dev.camelia.model.RecordHash;
import dev.camelia.testing.RealData;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class FeedInitTest extends FeedFixture {
    private SourceType.Draft draft;

    private void initAndSync(Path target) {
        draft = new FeedType().draft(target.toString(), folder).orElseThrow();
        start("parts:\n" + draft.yaml().indent(2));
        rig.sync();
        assertThat(rig.held()).as(draft.yaml()).isEmpty();
    }

    private Path file(String name, String content) {
        return new Shop(folder, algolia).write(name, content);
    }

    @Override
    Map<String, ObjectNode> live() {
        return algolia.records(draft.pipeline());
    }

    private void assertASecondSyncSendsNothing() {
        algolia.resetCounts();
        rig.restart();
        rig.sync();
        assertThat(algolia.operations()).isZero();
    }

    @Test
    void talksArriveEqualToTheFileAndOneEditSendsOneRecord() throws IOException {
        Path copy = Files.copy(RealData.path("feeds/ted-talks.json.gz"), folder.resolve("talks.json.gz"));
        JsonNode talks;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(copy))) {
            talks = Json.MAPPER.readTree(in);
        }
        initAndSync(copy);
        Map<String, ObjectNode> live = live();
        assertThat(live).hasSize(2356);
        talks.forEach(talk ->
                assertThat((JsonNode) live.get(talk.path("objectID").asText())).isEqualTo(talk));
        assertASecondSyncSendsNothing();

        ((ObjectNode) talks.get(7)).put("viewed_count", 1);
        drop("talks.json.gz", gzip(talks.toString()));
        assertThat(algolia.operations()).isEqualTo(1);
    }

    @Test
    void bicyclesAreGroupedByHandle() {
        initAndSync(RealData.path("feeds/shopify-bicycles.csv.gz"));
        assertThat(live()).hasSize(284);
        assertThat(live().values().stream()
                        .mapToInt(bike -> bike.path("variants").size())
                        .sum())
                .isEqualTo(1399);
        ObjectNode wrench = live().get("15mm-combo-wrench");
        assertThat(wrench.path("Variant Price").doubleValue()).isEqualTo(10.99);
        assertThat(wrench.at("/variants/0/Variant Price").doubleValue()).isEqualTo(10.99);
        assertThat(wrench.path("description").asText())
                .contains("pedal wrench & 14x15mm")
                .doesNotContain("<p");
        assertASecondSyncSendsNothing();
    }

    @Test
    void cosmeticsGoByTheirGoogleId() {
        initAndSync(RealData.path("feeds/google-merchant-cosmetics.xml.gz"));
        assertThat(live()).hasSize(107);
        assertThat(live().get("cadiveu-professional-brasil-cacau-1l")
                        .path("g:price")
                        .doubleValue())
                .isEqualTo(244.5);
        assertASecondSyncSendsNothing();
    }

    @Test
    void findsTypesAndLeavesCodesAsText() {
        initAndSync(file("Preisliste 2026-03.csv", """
                Preisliste März

                Name;Art.-Nr.;EAN;PLZ;Preis;Ab;Neu;Kategorie;Tags
                Tee;007;4006381333931;10115;1.299,00;14.03.2026;TRUE;Essen > Tee;grün, bio
                Tee;008;4006381333948;20095;2,5;01.02.2026;false;Essen;
                Topf;009;4006381333955;80331;1.200;;false;Küche > Töpfe;
                """));
        assertThat(draft.pipeline()).isEqualTo("preisliste");
        assertThat(RecordHash.same(live().get("007"), Json.parse(quoted("""
                {'objectID':'007','Name':'Tee','Art.-Nr.':'007','EAN':'4006381333931','PLZ':'10115','Preis':1299,
                 'Ab':1773446400,'Neu':true,'Kategorie':{'lvl0':'Essen','lvl1':'Essen > Tee'},'Tags':['grün','bio']}
                """))))
                .as(live().toString())
                .isTrue();
        assertThat(live().get("009").path("Preis").intValue()).isEqualTo(1200);
        assertThat(draft.yaml()).contains("searchableAttributes: [Name, Tags, EAN]");
    }

    @Test
    void guessesAtNothingThatCanBeReadInTwoWays() {
        initAndSync(file("a.csv", "sku,price,since,fee\nA,1.299,01/02/2026,5 EUR\nB,2.450,03/04/2026,6 USD\n"));
        assertThat(live().get("A").valueStream()).allMatch(JsonNode::isTextual);
        assertThat(String.join("\n", draft.findings()))
                .contains(
                        "price stays text",
                        "number-format: \"1.299,00\"",
                        "since stays text",
                        "amounts are in EUR, USD");
    }

    @Test
    void namesWithYamlsOwnCharactersStayText() {
        initAndSync(file("a #1 ${x}.csv", "#: id,\"a, [b]\",${HOME},null,\"two\nlines\"\nA,1,2,3,4\n"));
        assertLive("{'objectID':'A','#: id':'A','a, [b]':1,'${HOME}':2,'null':3,'two\\nlines':4}");
    }

    @Test
    void findsSnapshotsDeltasAndTheListInAFolder() {
        file(
                "drop/full/all.json",
                quoted(
                        "{'pages':[{'n':1}],'items':[{'productId':1,'c':'red'},{'productId':1,'c':'tan'},{'productId':2,'c':'red'}]}"));
        file("drop/changes/1.ndjson", quoted("{'productId':3,'c':'blue'}"));
        initAndSync(folder.resolve("drop"));
        assertThat(live()).containsOnlyKeys("1", "2", "3");
        assertThat(live().get("1").path("variants")).hasSize(2);
    }

    @Test
    void picksOneFamilyOfFilesFromAMixedFolder() throws IOException {
        Files.setLastModifiedTime(file("drop/orders.csv", "id\n1\n"), FileTime.fromMillis(0));
        file("drop/products-2026-03-01.csv", table(2));
        initAndSync(folder.resolve("drop"));
        assertThat(draft.yaml()).contains("include: \"products-*.csv\"");
        assertThat(live()).containsOnlyKeys("P-1", "P-2");
    }

    @Test
    void saysWhyItCannotDraft() {
        FeedType feed = new FeedType();
        assertThat(feed.draft("jdbc:postgresql://127.0.0.1/shop", folder)).isEmpty();
        assertThat(feed.draft(folder.toString(), folder)).isEmpty();
        assertThatThrownBy(() ->
                        feed.draft(file("a.csv", "colour,price\nred,1\nred,2\n").toString(), folder))
                .hasMessageContaining("no field of a.csv tells its rows apart");
    }
}
