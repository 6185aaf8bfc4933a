package dev.camelia.source.magento.shop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Text;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** The extension's size limit, measured and met as it does, so that the same records lose the same fields. */
final class RecordSize {
    private static final List<String> EXPENDABLE =
            List.of("description", "short_description", "meta_description", "content");

    private RecordSize() {}

    /** Drops long texts, then a parent's last SKUs. Says what is still too much, if anything. */
    static Optional<String> fit(ObjectNode record, int limit) {
        // Most records would fit even if every character were escaped, which is known without reading them.
        if (measure(record, text -> 2 + 6L * text.length()) <= limit) {
            return Optional.empty();
        }
        long size = of(record);
        for (int i = 0; size > limit && i < EXPENDABLE.size(); i++) {
            if (record.remove(EXPENDABLE.get(i)) != null) {
                size = of(record);
            }
        }
        if (size > limit && longestField(record).equals("sku") && record.get("sku") instanceof ArrayNode skus) {
            while (size > limit && skus.size() > 1) {
                size -= of(skus.remove(skus.size() - 1)) + 1;
            }
        }
        return size <= limit
                ? Optional.empty()
                : Optional.of(Text.number(size) + " bytes against a limit of " + Text.number(limit)
                        + ", most of them in " + Text.quote(longestField(record)));
    }

    private static String longestField(ObjectNode record) {
        return Collections.max(record.properties(), Comparator.comparingLong(field -> of(field.getValue())))
                .getKey();
    }

    /** The length of PHP's JSON, which escapes slashes and all that is not ASCII. */
    static long of(JsonNode node) {
        return measure(node, RecordSize::of);
    }

    private static long measure(JsonNode node, ToLongFunction<String> ofText) {
        if (node.isTextual()) {
            return ofText.applyAsLong(node.textValue());
        }
        if (!node.isContainerNode()) {
            return node.asText().length();
        }
        long size = 1L + Math.max(1, node.size());
        if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                size += measure(node.get(i), ofText);
            }
        } else {
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                size += ofText.applyAsLong(field.getKey()) + 1 + measure(field.getValue(), ofText);
            }
        }
        return size;
    }

    private static long of(String text) {
        long size = 2;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            size += switch (c) {
                case '"', '\\', '/', '\b', '\f', '\n', '\r', '\t' -> 2;
                default -> c < ' ' || c > 127 ? 6 : 1;
            };
        }
        return size;
    }
}
