package dev.camelia.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Json;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.FeedRig;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class BodiesTest extends FeedRig {
    @Test
    void aPointerIntoAFileKeepsItsStoredForm() {
        Body.Filed filed = new Body.Filed(3, 5_000_000_000L, 1017, -2);
        byte[] stored = HexFormat.of()
                .parseHex("ffffffff" + "0000000000000003" + "000000012a05f200" + "000003f9" + "fffffffffffffffe");
        assertThat(filed.stored()).isEqualTo(stored);
        assertThat(Body.Filed.in(stored)).contains(filed);
    }

    @Test
    void aLargeExportIsStoredCompressedAndReadBackExactly() {
        load(3);
        catalog.change(Catalog.product("before", 1).put("text", "stored before there was a dictionary ".repeat(9)));
        rig.sync();
        Random random = new Random(1);
        for (int i = 0; i < 4000; i++) {
            String text =
                    random.ints(150, 0, 300).mapToObj(word -> "wört" + word).collect(Collectors.joining(" "));
            catalog.products().put("L-" + i, Catalog.product("L-" + i, 1).put("text", text));
        }
        catalog.export();
        rig.sync();
        rig.restart();
        catalog.change(Catalog.product("L-7", 2).put("text", "日本語".repeat(100)));
        rig.sync();

        assertEqualToTheSource();
        byte[] body = Json.bytes(catalog.products().get("L-8"));
        assertThat(rig.store()
                        .read(tables -> tables.bodies().pack(List.of(new Body.Bytes(body))))
                        .get(0)
                        .length)
                .isLessThan(body.length / 2);
    }
}
