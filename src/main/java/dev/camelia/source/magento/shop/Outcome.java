package dev.camelia.source.magento.shop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gathers what one unit is in each store view, and makes one build of it. */
public final class Outcome {
    /** When a record was built, in Unix seconds despite its name. */
    public static final String STAMP = "algoliaLastUpdateAtCET";

    private static final Pattern NUMERIC = Pattern.compile("\\s*+[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?\\s*+");

    private final String unit;
    private final Instant now;
    private final List<IndexRecord> records = new ArrayList<>();
    private final Map<String, List<String>> storesByReason = new LinkedHashMap<>();
    private final List<Build.HeldIn> held = new ArrayList<>(0);
    private Optional<Instant> changesAt = Optional.empty();

    public Outcome(String unit, Instant now) {
        this.unit = unit;
        this.now = now;
    }

    public static ObjectNode record(Object id) {
        return Json.object().put(IndexRecord.OBJECT_ID, id.toString());
    }

    /** Text that PHP would take for a number becomes one, unless the field is exempt. */
    public static JsonNode cast(StoreView store, String field, String text) {
        if (store.uncast().contains(field) || !NUMERIC.matcher(text).matches()) {
            return TextNode.valueOf(text);
        }
        double number = Double.parseDouble(text);
        if (Double.isInfinite(number)) {
            return TextNode.valueOf(text);
        }
        // A double has lost the last digits of a long whole number, so those are taken from the text.
        boolean whole = number == Math.rint(number) && Math.abs(number) < Long.MAX_VALUE;
        return whole
                ? LongNode.valueOf(number == 0 ? 0 : new BigDecimal(text.strip()).longValue())
                : DoubleNode.valueOf(number);
    }

    /** Without the zeros that a decimal column pads it with. */
    public static JsonNode number(BigDecimal number) {
        BigDecimal plain = number.stripTrailingZeros();
        return plain.scale() > 0 ? DecimalNode.valueOf(plain) : LongNode.valueOf(plain.longValue());
    }

    public static ArrayNode texts(Collection<String> texts) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode(texts.size());
        for (String text : texts) {
            array.add(text);
        }
        return array;
    }

    public void add(StoreView store, String index, ObjectNode record) {
        record.put(STAMP, now.getEpochSecond());
        RecordSize.fit(record, store.maxRecordBytes())
                .ifPresentOrElse(
                        excess -> hold(
                                index,
                                record.path(IndexRecord.OBJECT_ID).asText(),
                                new Problem(
                                        unit + " is too big in store " + store.code() + ": " + excess,
                                        "Shorten that field, or raise " + StoreView.SIZE_LIMIT
                                                + " if the plan allows.")),
                        () -> records.add(new IndexRecord(index, record)));
    }

    public void leaveOut(StoreView store, String reason) {
        storesByReason.computeIfAbsent(reason, absent -> new ArrayList<>()).add(store.code());
    }

    /** Keeps what one store view's index has. The others go on. */
    public void hold(String index, String objectId, Problem problem) {
        if (held.stream().noneMatch(part -> part.index().equals(index))) {
            held.add(new Build.HeldIn(index, objectId, problem));
        }
    }

    public void changesAt(Instant instant) {
        if (instant.isAfter(now)
                && changesAt.filter(earlier -> earlier.isBefore(instant)).isEmpty()) {
            changesAt = Optional.of(instant);
        }
    }

    /** Why some store views have no record of it. */
    public List<String> reasons() {
        return storesByReason.entrySet().stream()
                .map(reason -> reason.getKey() + " (" + (reason.getValue().size() == 1 ? "store " : "stores ")
                        + String.join(", ", reason.getValue()) + ")")
                .toList();
    }

    public Build build() {
        if (!records.isEmpty() || !held.isEmpty()) {
            return new Build.Records(records, changesAt, held);
        }
        return new Build.Gone(
                storesByReason.isEmpty() ? "the shop has no such entry" : String.join("; ", reasons()), changesAt);
    }
}
