package dev.camelia.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shaping as users meet it, through the commands. */
class ShapedSyncTest {
    private static final String FEED = "shop:\n  settle: 10ms\n  source: {type: feed, snapshots: full, id: sku}\n";

    @AutoClose
    final Algolia algolia = Algolia.start();

    private Shop shop;

    @BeforeEach
    void open(@TempDir Path folder) {
        shop = new Shop(folder, algolia);
    }

    @Test
    void anAmbiguousPriceStaysAsItWasUntilTheFormatIsSet() {
        String typed = FEED + "  fields: {price: {from: Preis, type: number}}\n";
        shop.pipelines(typed).write("full/a.csv", "sku;Preis\n00420;999\n420;12,50\n");
        shop.sync();
        shop.write("full/a.csv", "sku;Preis\n00420;1.299\n420;12,50\n");

        assertThat(shop.run("sync").exits(3).all())
                .contains("record \"00420\": in Preis, \"1.299\" may be 1.299 or 1299", "number-format");
        assertThat(algolia.records("shop").get("00420").get("price").intValue()).isEqualTo(999);

        algolia.resetCounts();
        shop.pipelines(typed + "  number-format: 1.299,00").sync();
        assertThat(algolia.operations()).isEqualTo(1);
        assertThat(algolia.records("shop").get("00420").get("price").intValue()).isEqualTo(1299);
        assertThat(algolia.records("shop").get("420").get("price").doubleValue())
                .isEqualTo(12.5);
    }

    @Test
    void aChangeInADroppedFieldSendsNothing() {
        shop.pipelines(FEED + "  transform: .in_stock = (.qty | tonumber) > 0\n  drop: [qty, cost]")
                .write("full/a.csv", "sku,qty,cost\nA,80,1\n");
        shop.sync();
        shop.write("full/a.csv", "sku,qty,cost\nA,79,2\n");

        assertThat(shop.sync().out()).contains("sent 0", "unchanged 1");
        assertThat(algolia.records("shop").get("A").get("in_stock").booleanValue())
                .isTrue();
    }

    @Test
    void anOversizeRecordIsHeldThenSplitAndItsPartsGoWithIt() {
        String small = FEED + "  max-record-bytes: 300\n";
        String others = "A-10," + "語".repeat(100) + "\n";
        shop.pipelines(small).write("full/a.csv", "sku,body\nA-1," + "語".repeat(900) + "\n" + others);
        assertThat(shop.run("sync").exits(3).all()).contains("the limit is 300", "\"body\"");

        shop.pipelines(small + "  oversize: {split: body}").sync();
        assertThat(algolia.records("shop")).hasSize(12 + 2);

        shop.write("full/a.csv", "sku,body\nA-1," + "語".repeat(200) + "\n" + others);
        shop.sync();
        assertThat(algolia.records("shop")).containsOnlyKeys("A-1", "A-1#2", "A-1#3", "A-10", "A-10#2");

        shop.write("full/a.csv", "sku,body\n" + others);
        shop.sync();
        assertThat(algolia.records("shop")).containsOnlyKeys("A-10", "A-10#2");
    }

    @Test
    void checkFindsMisspeltFieldsAndKindsAndValuesThatWouldBeHeld() {
        shop.pipelines(FEED + "  fields: {name: Titel, day: {type: date}}\n  kinds: {record: {drop: x}}")
                .write("full/a.csv", "sku,Title,day\nA,x,1/2/2027\nB,y,\n");

        assertThat(shop.run("check").out())
                .contains(
                        "fields reads \"Titel\", which none of the first 2 records has. Did you mean \"Title\"?",
                        "no index is of that kind. Did you mean \"records\"?",
                        "1 of the first 2 records would be held");
        assertThat(shop.pipelines(FEED + "  filter: .Titel == \"x\"")
                        .run("check")
                        .out())
                .contains("leaves out every one of the first 2 records");
    }
}
