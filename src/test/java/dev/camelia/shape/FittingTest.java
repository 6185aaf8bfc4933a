package dev.camelia.shape;

import static dev.camelia.shape.Shapes.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FittingTest {
    private static List<ObjectNode> fit(String oversize, int limit, ObjectNode record) {
        return Shapes.records(Shapes.build(
                Shapes.shaper("oversize: " + oversize, limit, FittingTest.class.getClassLoader()), record));
    }

    @Test
    void aRecordAtTheLimitIsLeftAloneAndOneByteMoreIsTrimmed() {
        ObjectNode record = json("{objectID: '1', body: 'crème thé 日本語 end'}");
        int size = Json.bytes(record).length;

        assertThat(fit("{trim: body}", size, record)).containsExactly(record);
        assertThat(fit("{trim: body}", size - 1, record))
                .containsExactly(json("{objectID: '1', body: 'crème thé 日本語'}"));
    }

    @Test
    void trimsInTheGivenOrderAndListsByWholeItems() {
        ObjectNode record = json("{tags: ['aaaa', 'bbbb', 'cccc'], about: {text: 'some words here'}}");

        assertThat(fit("{trim: [about.text, tags]}", 60, record))
                .containsExactly(json("{objectID: '1', tags: ['aaaa', 'bbbb'], about: {text: ''}}"));
    }

    @Test
    void whatCannotFitIsLeftWholeForTheEngineToHold() {
        ObjectNode record = json("{body: 'text'}").put("other", "x".repeat(300));

        assertThat(fit("{trim: body}", 200, record)).containsExactly(record);
        assertThat(fit("{split: body}", 200, record))
                .singleElement()
                .satisfies(whole -> assertThat(whole.path("body").asText()).isEqualTo("text"));
    }

    @Test
    void partsShareTheirParentAndTheFirstKeepsTheId() {
        List<ObjectNode> parts = fit("{split: body}", 200, json("{title: 'T'}").put("body", "word ".repeat(60)));

        assertThat(parts)
                .extracting(part -> part.path("objectID").asText() + " "
                        + part.path("parentID").asText() + " " + part.path("part") + " "
                        + part.path("title").asText())
                .containsExactly("1 1 1 T", "1#2 1 2 T", "1#3 1 3 T");
        assertThat(fit("{split: body}", 200, json("{body: 'short'}")))
                .containsExactly(json("{objectID: '1', parentID: '1', part: 1, body: 'short'}"));
    }

    @Test
    void everyPartFitsAndTogetherTheyHoldEverything() {
        Random random = new Random(11);
        List<String> words = List.of("a ", "été ", "日本語", "😀", "\"q\"\n");
        for (int round = 0; round < 200; round++) {
            int limit = 200 + random.nextInt(300);
            List<String> items = random.ints(1 + random.nextInt(400), 0, words.size())
                    .mapToObj(words::get)
                    .toList();
            ObjectNode record = Json.object().put("note", "n ".repeat(random.nextInt(300)));
            boolean asList = random.nextBoolean();
            record.set("body", Json.MAPPER.valueToTree(asList ? items : String.join("", items)));

            List<ObjectNode> parts = fit("{split: body, trim: note}", limit, record);

            assertThat(parts)
                    .allSatisfy(part -> assertThat(Json.bytes(part).length).isLessThanOrEqualTo(limit));
            String together = parts.stream()
                    .map(part -> part.get("body"))
                    .flatMap(body -> asList ? body.valueStream() : Stream.of(body))
                    .map(JsonNode::asText)
                    .collect(Collectors.joining());
            assertThat(together).isEqualToIgnoringWhitespace(String.join("", items));
        }
    }
}
