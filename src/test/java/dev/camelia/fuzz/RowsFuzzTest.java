package dev.camelia.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Address;
import dev.camelia.model.BadInput;
import dev.camelia.model.Part;
import dev.camelia.rows.BadRow;
import dev.camelia.rows.Layout;
import dev.camelia.rows.Row;
import dev.camelia.rows.RowSink;
import dev.camelia.rows.Rows;
import dev.camelia.testing.Fuzz;
import dev.camelia.testing.Fuzzed;
import dev.camelia.testing.MemoryPart;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

/** The row readers alone, which is quick enough for many tries. */
class RowsFuzzTest {
    static final Map<String, String> SOUND = new TreeMap<>(Map.of(
            "a.csv",
            "sku,name,price,_deleted\r\nA,\"Tea, \"\"green\"\"\nloose\",1.50,\r\nB,Pot,20,false\r\nC,,3,true\r\n",
            "a.txt",
            "sep=;\nPrices of today\n\nsku;name;price\nA;Tea;1,50\nB;\"Pot\";20\n",
            "a.ndjson",
            "{\"sku\":\"A\",\"price\":1.50,\"tags\":[\"x\",{\"y\":null}]}\n{\"sku\":7,\"name\":\"T\\u00e9\",\"_deleted\":false}\n",
            "a.json",
            "{\"count\":2,\"items\":[{\"sku\":\"A\",\"price\":1.50,\"tags\":[[1],{\"y\":true}]},{\"sku\":7e0,\"name\":\"T\\n\"}]}",
            "a.xml",
            """
            <?xml version="1.0" encoding="UTF-8"?><feed xmlns:g="urn:g"><title>All</title>
            <item sku="A"><g:price unit="EUR">1.50</g:price><tag>x</tag><tag><![CDATA[<b>]]></tag></item>
            <item><sku>B</sku><name>Pot &amp; <b>lid</b></name><!-- new --></item></feed>"""));

    record File(String path, String content) {
        Part part() {
            return new MemoryPart(path, Fuzz.bytes(content));
        }
    }

    static Arbitrary<File> damagedFiles() {
        return Arbitraries.oneOf(SOUND.keySet().stream()
                .map(name -> Fuzz.damaged(
                                SOUND.get(name),
                                "<!DOCTYPE a [<!ENTITY e \"x\">]>",
                                "&e;",
                                "]]>",
                                "<a>",
                                "UTF-16",
                                "ISO-2022-CN",
                                "sku",
                                "objectID")
                        .map(content -> new File(name, content)))
                .toList());
    }

    @Provide
    Arbitrary<List<File>> files() {
        return damagedFiles().list().ofMinSize(1).ofMaxSize(20).withoutEdgeCases();
    }

    @Fuzzed
    void givesSoundRowsOrNamesTheFile(@ForAll("files") List<File> files) {
        for (File file : files) {
            try {
                Rows.read(file.part(), Layout.withId("sku"), new RowSink() {
                    @Override
                    public void row(Row row) {
                        assertThat(Address.storable(row.id()))
                                .as("the id in %s", file)
                                .isTrue();
                        assertThat(row.id()).isNotEmpty();
                        assertThat(row.fields()).isNotEmpty();
                    }

                    @Override
                    public void bad(BadRow row) {
                        Fuzz.assertClear(row.problem(), file.path() + " line ");
                    }
                });
            } catch (BadInput e) {
                Fuzz.assertClear(e.problem(), file.path());
            } catch (IOException damage) {
                // Whoever opened the file puts its name before this.
                assertThat(damage.getMessage()).isNotBlank();
            }
        }
    }
}
