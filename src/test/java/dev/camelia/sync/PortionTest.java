package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class PortionTest {
    private final Portion portion = new Portion(2, 100, 100_000);

    private void build(int characters) {
        ObjectNode fields = Json.object();
        fields.putArray("variants").addObject().put("text", "x".repeat(characters));
        Build build = new Build.Records(List.of(new IndexRecord("shop", fields)));
        portion.learn(portion.units(), portion.units() * Portion.bytesOf(build));
    }

    @Test
    void growsByStepsAndShrinksAtOnce() {
        build(10);
        assertThat(portion.units()).isEqualTo(8);
        build(10);
        build(10);
        assertThat(portion.units()).isEqualTo(100);
        build(19_000);
        assertThat(portion.units()).isEqualTo(5);
        build(1_000_000);
        assertThat(portion.units()).isEqualTo(1);
    }
}
