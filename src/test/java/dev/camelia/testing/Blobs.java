package dev.camelia.testing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.util.stream.IntStream;

/** Kontent blobs for tests. An item's id is {@code id-} and its codename. */
public final class Blobs {
    private Blobs() {}

    /** A tutorial with one record for each text. */
    public static ObjectNode tutorial(String operation, String codename, String... contents) {
        ObjectNode blob = Json.object()
                .put("id", "id-" + codename)
                .put("codename", codename)
                .put("section", "tutorials")
                .put("operation", operation);
        ArrayNode records = blob.putArray("itemRecords");
        for (String content : contents) {
            int order = records.size() + 1;
            records.addObject()
                    .put("objectID", codename + "_" + order)
                    .put("id", "id-" + codename)
                    .put("codename", codename)
                    .put("title", "On {~" + codename + "~}")
                    .put("heading", "")
                    .put("content", content)
                    .put("order", order)
                    .put("section", "tutorials")
                    .put("isCodeSample", false)
                    .putArray("platforms")
                    .add("java");
        }
        return blob;
    }

    public static String update(String codename, String... contents) {
        return tutorial("UPDATE", codename, contents).toString();
    }

    public static String initialize(String codename, String... contents) {
        return tutorial("INITIALIZE", codename, contents).toString();
    }

    public static String delete(String codename) {
        return tutorial("DELETE", codename).put("id", "not_found_" + codename).toString();
    }

    public static String api(String operation, String codename, String... contents) {
        return tutorial(operation, codename, contents)
                .toString()
                .replace("\"tutorials\"", "\"API\"")
                .replace(codename + "_", codename + "##")
                .replace("id-", "spec-");
    }

    public static String[] pieces(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> "piece " + i).toArray(String[]::new);
    }
}
