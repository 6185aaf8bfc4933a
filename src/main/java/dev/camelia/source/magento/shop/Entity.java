package dev.camelia.source.magento.shop;

import dev.camelia.model.Failure;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The attributes of products, or of categories, and where their values lie. */
public record Entity(EntityTable table, Map<String, Attribute> attributes) {
    private static final Set<String> BACKENDS = Set.of("int", "decimal", "varchar", "text", "datetime");

    static Entity read(Tables tables, String type) {
        String table = type + "_entity";
        Set<String> columns = tables.columns(table);
        Map<String, Attribute> attributes = new TreeMap<>();
        tables.each(
                """
                SELECT a.attribute_id, a.attribute_code, a.backend_type, COALESCE(a.frontend_input, ''),
                       COALESCE(a.source_model, ''), c.used_in_product_listing
                FROM {eav_attribute} a JOIN {eav_entity_type} t ON t.entity_type_id = a.entity_type_id
                LEFT JOIN {catalog_eav_attribute} c ON c.attribute_id = a.attribute_id WHERE t.entity_type_code = ?""",
                row -> {
                    Attribute attribute = new Attribute(
                            row.getInt(1),
                            row.getString(2),
                            row.getString(3),
                            row.getString(4),
                            row.getString(5),
                            row.getBoolean(6));
                    if (attribute.isStatic()
                            ? columns.contains(attribute.code())
                            : BACKENDS.contains(attribute.backend())) {
                        attributes.put(attribute.code(), attribute);
                    }
                },
                type);
        Entity entity = new Entity(EntityTable.of(table, "entity_id", columns), new LinkedHashMap<>(attributes));
        entity.require("name");
        return entity;
    }

    public Optional<Attribute> find(String code) {
        return Optional.ofNullable(attributes.get(code));
    }

    /** One that every Magento has. */
    public Attribute require(String code) {
        return find(code)
                .orElseThrow(() -> new Failure(
                        "eav_attribute lacks the attribute " + code + " of " + table.name(),
                        "Check that the database is a whole Magento 2 database."));
    }

    /** Those of the codes that this shop has. */
    public List<Attribute> all(Collection<String> codes) {
        return codes.stream().distinct().flatMap(code -> find(code).stream()).toList();
    }

    /** The attributes' ids, by the table that holds their values. */
    public Map<String, List<Integer>> valueTables(Collection<Attribute> wanted) {
        return wanted.stream()
                .filter(attribute -> !attribute.isStatic())
                .collect(Collectors.groupingBy(
                        this::tableOf, TreeMap::new, Collectors.mapping(Attribute::id, Collectors.toList())));
    }

    /** The joins that {@link #value} needs for the entity {@code e} in a store. */
    public String joinValue(Attribute attribute, String store) {
        String join =
                " LEFT JOIN %1$s %2$s ON %2$s.%3$s = e.%3$s AND %2$s.attribute_id = %4$d AND %2$s.store_id = %5$s";
        return join.formatted(tableOf(attribute), "own" + attribute.id(), table.link(), attribute.id(), store)
                + join.formatted(tableOf(attribute), "base" + attribute.id(), table.link(), attribute.id(), 0);
    }

    public static String value(Attribute attribute) {
        return "IF(own%1$d.store_id IS NULL, base%1$d.value, own%1$d.value)".formatted(attribute.id());
    }

    public String tableOf(Attribute attribute) {
        return "{" + table.name() + "_" + attribute.backend() + "}";
    }
}
