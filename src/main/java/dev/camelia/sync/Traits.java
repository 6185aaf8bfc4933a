package dev.camelia.sync;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Address;
import dev.camelia.model.Outline;
import dev.camelia.model.Text;
import dev.camelia.state.PipelineStore;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Numbers the things that the guard misses when a record loses them: each top-level field that has a value, and each
 * price above zero. The ledger keeps them as bits, so a loss is seen without keeping the record.
 */
public final class Traits {
    /** Records whose field names are data would otherwise grow the ledger without end. */
    private static final int MOST = 1024;

    private static final String PRICED = " above zero";

    private final PipelineStore store;
    private final long target;
    private final List<String> names;
    private final Map<String, Integer> numbers = new ConcurrentHashMap<>();
    private final Map<String, Boolean> isPrice = new ConcurrentHashMap<>();

    /** Most records have the same traits as the one before, and can share them. */
    private volatile BitSet latest = new BitSet();

    Traits(PipelineStore store, long target) {
        this.store = store;
        this.target = target;
        names = new CopyOnWriteArrayList<>();
        store.inspect(tables -> names.addAll(tables.targets().traits(target)));
        names.forEach(name -> numbers.put(name, numbers.size()));
    }

    public BitSet of(Outline record) {
        BitSet traits = new BitSet();
        for (Outline.Field field : record.fields()) {
            String name = field.name();
            if (field.hasValue()
                    && set(traits, name)
                    && isPrice.computeIfAbsent(
                            name, n -> n.toLowerCase(Locale.ROOT).contains("price"))) {
                JsonNode value = field.value();
                if (value.isObject()) {
                    value.properties().stream()
                            .filter(currency -> isAboveZero(currency.getValue(), false))
                            .forEach(currency -> set(traits, name + "." + currency.getKey() + PRICED));
                } else if (isAboveZero(value, true)) {
                    set(traits, name + PRICED);
                }
            }
        }
        BitSet previous = latest;
        if (traits.equals(previous)) {
            return previous;
        }
        latest = traits;
        return traits;
    }

    /** What it means to lose a trait, to follow "records would". */
    String loss(int trait) {
        String name = names.get(trait);
        return name.endsWith(PRICED)
                ? "get a zero or empty " + Text.quote(name.substring(0, name.length() - PRICED.length()))
                : "lose the field " + Text.quote(name);
    }

    private static boolean isAboveZero(JsonNode value, boolean textCounts) {
        if (value.isContainerNode()) {
            return value.isArray()
                    ? value.valueStream().anyMatch(element -> isAboveZero(element, textCounts))
                    : value.properties().stream()
                            .anyMatch(
                                    field -> !field.getKey().contains("date") && isAboveZero(field.getValue(), false));
        }
        return value.isNumber()
                ? value.doubleValue() > 0
                : textCounts && value.asText().chars().anyMatch(c -> c >= '1' && c <= '9');
    }

    private boolean set(BitSet traits, String name) {
        Integer known = numbers.get(name);
        int number = known != null ? known : add(name);
        if (number >= 0) {
            traits.set(number);
        }
        return number >= 0;
    }

    private synchronized int add(String name) {
        if (!numbers.containsKey(name) && names.size() < MOST && Address.storable(name)) {
            store.write(tables -> tables.targets().addTrait(target, names.size(), name));
            names.add(name);
            numbers.put(name, names.size() - 1);
        }
        return numbers.getOrDefault(name, -1);
    }
}
