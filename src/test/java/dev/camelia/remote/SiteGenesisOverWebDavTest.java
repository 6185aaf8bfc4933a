package dev.camelia.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.RealData;
import dev.camelia.testing.Shop;
import dev.camelia.testing.WebDavDrop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteGenesisOverWebDavTest {
    @Test
    void theShopAndItsDeltasGiveTheRecordsThatAFolderGives(@TempDir Path folder) throws Exception {
        byte[] archive = Files.readAllBytes(RealData.path("sfcc/sitegenesis-demo.zip"));
        try (Algolia algolia = Algolia.start();
                WebDavDrop impex = new WebDavDrop(folder.resolve("www/impex"))) {
            Files.createDirectories(folder.resolve("www/impex/full"));
            impex.put("full/demo.zip", archive);
            Shop shop = new Shop(folder, algolia)
                    .pipelines("""
                    far: {index-prefix: far, settle: 0s, source: {type: sfcc, site: SiteGenesis, locales: en_US, full: %s, deltas: %s}}
                    near: {index-prefix: near, source: {type: sfcc, site: SiteGenesis, locales: en_US, full: www/impex/full, deltas: www/impex/outbox}}
                    """.formatted(impex.place("full/"), impex.placeWithOAuth("outbox/")));
            shop.sync();
            Files.createDirectories(folder.resolve("www/impex/outbox"));
            impex.put("outbox/000001.zip", price("12.5"));
            impex.put("outbox/000002.zip", price("11.25"));
            shop.sync();

            Map<String, ObjectNode> far = algolia.records("far__products__en_US");
            assertThat(far).hasSize(185).isEqualTo(algolia.records("near__products__en_US"));
            assertThat(far.get("701643489442").at("/price/USD").asText()).isEqualTo("11.25");
            assertThat(impex.downloads()).isEqualTo(3);
        }
    }

    private static byte[] price(String amount) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("export/pricebooks/usd-sale-prices.xml"));
            zip.write("""
                    <pricebooks xmlns="http://www.demandware.com/xml/impex/pricebook/2006-10-31"><pricebook>
                    <header pricebook-id="usd-sale-prices"><currency>USD</currency><online-flag>true</online-flag><parent>usd-list-prices</parent></header>
                    <price-tables><price-table product-id="701643489442"><amount quantity="1">%s</amount></price-table></price-tables>
                    </pricebook></pricebooks>""".formatted(amount).getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
