package dev.camelia.source.sfcc.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class StoredFormTest {
    @Test
    void existingMirrorsStayReadable() {
        List<Tag> stored =
                List.of(Tag.values()).subList(0, List.of(Tag.values()).indexOf(Tag.DISPLAY) + 1);

        assertThat(stored.toString().hashCode())
                .as("tags are stored by position: add new ones at the end")
                .isEqualTo(1114629536);
        assertThat(Tag.values()).hasSizeLessThanOrEqualTo(256);
        assertThat(Bodies.decodeAll(new byte[] {1, 0, 1, 2, 1, 'a', 0}))
                .containsExactly(new Element(Tag.PRODUCT, "", List.of(Element.leaf(Tag.PRODUCT_ID, "a"))));
    }
}
