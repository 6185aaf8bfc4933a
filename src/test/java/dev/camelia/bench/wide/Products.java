package dev.camelia.bench.wide;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.bench.Catalog;
import dev.camelia.model.Json;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The made-up catalog in other forms. The same number always gives the same row. */
final class Products {
    private Products() {}

    static ObjectNode nested(int number) {
        return (ObjectNode) Json.parse(Catalog.record(number, 0));
    }

    /** Only the single values, with their types. */
    static ObjectNode flat(int number) {
        return nested(number).removeIf(JsonNode::isContainerNode);
    }

    /** As a table gives it: all is text, and some of that needs quotes. */
    static ObjectNode text(int number) {
        ObjectNode row = Json.object();
        flat(number).forEachEntry((name, value) -> row.put(name, value.asText()));
        return row.put("description", row.path("description").asText() + ", 12\" & more");
    }

    static ObjectNode wide(int number, int columns) {
        SplittableRandom random = new SplittableRandom(number);
        ObjectNode row = Json.object().put("objectID", Catalog.id(number));
        for (int column = 1; column < columns; column++) {
            row.put("a" + column, column % 3 == 0 ? "" : Catalog.word(random.nextInt(2000)));
        }
        return row;
    }

    /** Kana and kanji with no space between them, three bytes each. */
    static ObjectNode japanese(int number, int bytes) {
        SplittableRandom random = new SplittableRandom(number);
        StringBuilder text = new StringBuilder();
        while (text.length() < bytes / 3) {
            text.append((char) (0x4E00 + Math.pow(2000, random.nextDouble())))
                    .append((char) (0x3042 + random.nextInt(80)))
                    .append(random.nextInt(15) == 0 ? "。" : "");
        }
        return Json.object().put("objectID", Catalog.id(number)).put("description", text.toString());
    }

    static ObjectNode tenKilobytes(int number) {
        ObjectNode record = nested(number);
        ArrayNode related = record.putArray("related");
        IntStream.range(1, 10).forEach(other -> related.add(nested(-(10 * number + other))));
        return record;
    }
}
