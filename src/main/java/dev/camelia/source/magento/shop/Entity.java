package dev.camelia.source.magento.shop;

import dev.camelia.model.Failure;
import java.util.Collection;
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
        Entity entity = new Entity(EntityTable.of(table, "entity_id", columns), attributes);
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

    /** SQL for the value that the entity {@code e} has in a store. */
    public String valueIn(String store, Attribute attribute) {
        return "(SELECT v.value FROM %1$s v WHERE v.%2$s = e.%2$s AND v.attribute_id = %3$d AND v.store_id IN (0, %4$s) ORDER BY v.store_id DESC LIMIT 1)"
                .formatted(tableOf(attribute), table.link(), attribute.id(), store);
    }

    public String tableOf(Attribute attribute) {
        return "{" + table.name() + "_" + attribute.backend() + "}";
    }
}
