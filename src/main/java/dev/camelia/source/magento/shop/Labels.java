package dev.camelia.source.magento.shop;

import dev.camelia.jdbc.Queries;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The option labels that some entities need, in every store view. */
public final class Labels {
    private static final Map<String, Map<String, String>> IN_CODE = Map.of(
            "status", Map.of("1", "Enabled", "2", "Disabled"),
            "visibility",
                    Map.of("1", "Not Visible Individually", "2", "Catalog", "3", "Search", "4", "Catalog, Search"),
            "quantity_and_stock_status", Map.of("1", "In Stock", "0", "Out of Stock"));
    private static final Map<String, String> YES_NO = Map.of("1", "Yes", "0", "No");
    private static final String COUNTRY = "country_of_manufacture";
    private static final String TAX_CLASS = "tax_class_id";

    private record Choice(long id, int attribute, int position, Map<Integer, String> labels) {}

    private final Map<String, Choice> options = new HashMap<>();
    private final Map<String, String> taxClasses;

    private Labels(Map<String, String> taxClasses) {
        this.taxClasses = taxClasses;
    }

    public static Labels of(Shop shop, Collection<Values> entities, List<Attribute> attributes) {
        Set<String> values = new HashSet<>();
        for (Attribute attribute : attributes) {
            if (attribute.hasOptions() && !attribute.isYesNo()) {
                entities.forEach(entity -> entity.addTo(values, attribute));
            }
        }
        return of(shop, values);
    }

    /** @param values stored values: an option id each, or several with commas between them */
    public static Labels of(Shop shop, Collection<String> values) {
        Labels labels = new Labels(shop.taxClasses());
        Set<Long> ids = values.stream()
                .flatMap(Labels::parts)
                .filter(Unit::isId)
                .map(Long::valueOf)
                .collect(Collectors.toSet());
        if (!ids.isEmpty()) {
            shop.tables()
                    .each(
                            "SELECT o.option_id, o.attribute_id, o.sort_order, v.store_id, v.value FROM {eav_attribute_option} o"
                                    + " JOIN {eav_attribute_option_value} v ON v.option_id = o.option_id"
                                    + " WHERE v.value <> '' AND o.option_id IN " + Queries.in(ids)
                                    + " ORDER BY v.value_id",
                            row -> {
                                Choice option =
                                        new Choice(row.getLong(1), row.getInt(2), row.getInt(3), new HashMap<>());
                                labels.options
                                        .computeIfAbsent(Long.toString(option.id), id -> option)
                                        .labels
                                        .put(row.getInt(4), row.getString(5));
                            });
        }
        return labels;
    }

    public static boolean knows(Attribute attribute) {
        return !attribute.hasLabelsInCode()
                || attribute.isYesNo()
                || IN_CODE.containsKey(attribute.code())
                || Set.of(COUNTRY, TAX_CLASS).contains(attribute.code());
    }

    /** What a shopper reads for an attribute: nothing, one text, or a multiselect's labels in their order. */
    public List<String> texts(Values entity, Attribute attribute, StoreView store) {
        Optional<String> value = entity.get(attribute, store.id());
        return value.isEmpty() ? List.of() : texts(value.get(), attribute, store);
    }

    public List<String> texts(String value, Attribute attribute, StoreView store) {
        if (!attribute.hasOptions()) {
            return List.of(value);
        }
        if (attribute.code().equals(COUNTRY)) {
            return List.of(new Locale("", value).getDisplayCountry(store.locale()));
        }
        Map<String, String> fixed = attribute.isYesNo()
                ? YES_NO
                : attribute.code().equals(TAX_CLASS) ? taxClasses : IN_CODE.get(attribute.code());
        if (fixed != null) {
            return Stream.ofNullable(fixed.get(value)).toList();
        }
        if (value.indexOf(',') < 0) {
            String label = label(options.get(value), attribute, store);
            return label == null ? List.of() : List.of(label);
        }
        return parts(value)
                .distinct()
                .flatMap(id -> Stream.ofNullable(options.get(id)))
                .sorted(Comparator.comparingInt(Choice::position).thenComparingLong(Choice::id))
                .flatMap(option -> Stream.ofNullable(label(option, attribute, store)))
                .toList();
    }

    private static @Nullable String label(@Nullable Choice option, Attribute attribute, StoreView store) {
        return option == null || option.attribute != attribute.id()
                ? null
                : option.labels.getOrDefault(store.id(), option.labels.get(0));
    }

    private static Stream<String> parts(String value) {
        return Arrays.stream(value.split(",")).map(String::strip);
    }
}
