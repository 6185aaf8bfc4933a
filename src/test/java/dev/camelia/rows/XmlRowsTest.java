package dev.camelia.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.model.BadInput;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class XmlRowsTest {
    @Test
    void readsGoogleMerchantRssUnderAnyPrefix() throws IOException {
        String rss = """

                <?xml version="1.0"?>
                <rss version="2.0" xmlns:m="http://base.google.com/ns/1.0"><channel><title>Shop</title>
                  <image><url>logo.png</url></image>
                  <item>
                    <m:id> 007 </m:id><title><![CDATA[Tea & <b>cake</b>]]></title><m:gtin/>
                    <description>Very <b>good</b> &amp; cheap</description>
                    <m:shipping><m:country>PT</m:country></m:shipping>
                    <m:shipping><m:country>ES</m:country></m:shipping>
                  </item>
                </channel></rss>""";
        Reads reads = Reads.of("feed.xml", rss.getBytes(UTF_8), Layout.withId("g:id"));
        assertThat(reads.json())
                .containsExactly(
                        "{'g:id':'007','title':'Tea & <b>cake</b>','g:gtin':'','description':'Very good & cheap',"
                                + "'g:shipping':[{'g:country':'PT'},{'g:country':'ES'}]}");
        assertThat(reads.rows.get(0).line()).isEqualTo(5);
        assertThat(reads.openEnded).isFalse();
    }

    @Test
    void readsAtom() throws IOException {
        String atom = """
                <feed xmlns="http://www.w3.org/2005/Atom" xmlns:g="http://base.google.com/ns/1.0">
                  <author><name>Shop</name></author>
                  <entry><g:id>1</g:id><title type="text">Tea</title><link href="/tea"/></entry>
                </feed>""";
        assertThat(Reads.of("feed.atom", atom.getBytes(UTF_8), Layout.withId("g:id"))
                        .json())
                .containsExactly("{'g:id':'1','title':'Tea','link':{'href':'/tea'}}");
    }

    @Test
    void findsTheElementThatHasTheId() throws IOException {
        String xml =
                "<export><meta><by>erp</by></meta><list><part sku='A'><price currency='EUR'>9</price></part></list></export>";
        assertThat(Reads.of("p.xml", xml).json()).containsExactly("{'sku':'A','price':{'currency':'EUR','value':'9'}}");
    }

    @Test
    void asksWhichOfSeveralElementsIsMeant() throws IOException {
        String xml = "<all><brand sku='X'/><part sku='A'/></all>";
        assertThatThrownBy(() -> Reads.of("p.xml", xml)).hasMessageContaining("brand, part. Set record");
        assertThat(Reads.of("p.xml", xml.getBytes(UTF_8), Reads.record("part")).ids())
                .containsExactly("A");
        assertThatThrownBy(() -> Reads.of("p.xml", xml.getBytes(UTF_8), Reads.record("item")))
                .hasMessageContaining("has no element \"item\"");
    }

    @Test
    void followsTheDeclaredEncoding() throws IOException {
        byte[] xml = "<?xml version='1.0' encoding='ISO-8859-1'?><all><part sku='thé'/></all>".getBytes(ISO_8859_1);
        assertThat(Reads.of("p.xml", xml, Layout.withId("sku")).ids()).containsExactly("thé");
    }

    @Test
    void refusesAFileWhereverItIsCut() {
        String xml = "<?xml version='1.0'?><all><part sku='A'><n><![CDATA[x]]>&amp;</n></part><part sku='B'/></all>";
        for (int length = xml.indexOf("<all>"); length < xml.length(); length++) {
            String cut = xml.substring(0, length);
            assertThatThrownBy(() -> Reads.of("p.xml", cut), cut)
                    .isInstanceOf(BadInput.class)
                    .hasMessageMatching(".*(cut short|not valid XML).*");
        }
    }
}
