package dev.camelia.source.magento.shop;

import dev.camelia.jdbc.Queries;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A product or category with the attribute values that were read for it, in every store view. */
public final class Values {
    private static final int USUAL_VALUES = 8;
    private final long id;
    private final long link;
    // A page holds thousands of these and asks each one many times, so they are sorted arrays and not maps.
    private int[] keys = new int[USUAL_VALUES];
    private String[] texts = new String[USUAL_VALUES];
    private int count;
    private boolean hasStoreValues;

    private Values(long id, long link) {
        this.id = id;
        this.link = link;
    }

    /** The entities that exist among the ids, by id, with the values of those attributes that are columns. */
    public static Map<Long, Values> find(Tables tables, Entity entity, Collection<Long> ids, List<Attribute> wanted) {
        Map<Long, Values> found = new LinkedHashMap<>();
        if (ids.isEmpty()) {
            return found;
        }
        List<Attribute> columns = wanted.stream().filter(Attribute::isStatic).toList();
        // As text, so that a zero date is no error.
        String list = columns.stream()
                .map(column -> ", CAST(e." + tables.dialect().quote(column.code()) + " AS CHAR)")
                .collect(Collectors.joining());
        tables.each(
                "SELECT e.entity_id, e." + entity.table().link() + list + " FROM "
                        + entity.table().current() + " AND " + Ids.around("e.entity_id", ids),
                row -> {
                    Values values = new Values(row.getLong(1), row.getLong(2));
                    for (int i = 0; i < columns.size(); i++) {
                        values.put(columns.get(i).id(), 0, row.getString(i + 3));
                    }
                    found.put(values.id, values);
                });
        found.keySet().retainAll(ids instanceof Set<Long> set ? set : new HashSet<>(ids));
        return found;
    }

    /** Reads the other attributes, in one statement. */
    public static void fill(Tables tables, Entity entity, Collection<Values> entities, List<Attribute> wanted) {
        Map<String, List<Integer>> valueTables = entity.valueTables(wanted);
        if (entities.isEmpty() || valueTables.isEmpty()) {
            return;
        }
        Map<Long, Values> byLink = byLink(entities);
        String link = entity.table().link();
        String links = Ids.around(link, byLink.keySet());
        // "+ 0" keeps the planner on the index that starts with the entity.
        String sql = valueTables.entrySet().stream()
                .map(table -> "SELECT " + link + ", attribute_id, store_id, CAST(value AS CHAR) FROM " + table.getKey()
                        + " WHERE " + links + " AND attribute_id + 0 IN "
                        + Queries.in(table.getValue()))
                .collect(Collectors.joining(" UNION ALL "));
        tables.each(sql, row -> {
            Values owner = byLink.get(row.getLong(1));
            if (owner != null) {
                owner.put(row.getInt(2), row.getInt(3), row.getString(4));
            }
        });
    }

    public static Map<Long, Values> byLink(Collection<Values> entities) {
        return entities.stream().collect(Collectors.toMap(Values::link, values -> values));
    }

    private void put(int attribute, int store, @Nullable String value) {
        int key = key(attribute, store);
        int place = Arrays.binarySearch(keys, 0, count, key);
        if (place < 0) {
            place = -place - 1;
            if (count == keys.length) {
                keys = Arrays.copyOf(keys, 2 * count);
                texts = Arrays.copyOf(texts, 2 * count);
            }
            System.arraycopy(keys, place, keys, place + 1, count - place);
            System.arraycopy(texts, place, texts, place + 1, count - place);
            keys[place] = key;
            count++;
        }
        texts[place] = value == null ? "" : value;
        hasStoreValues |= store != 0;
    }

    // Both ids are 16-bit columns.
    private static int key(int attribute, int store) {
        return attribute << 16 | store;
    }

    /** The entity id, which is the objectID. */
    public long id() {
        return id;
    }

    /** What value tables refer to: the entity id, or Adobe Commerce's row id. */
    public long link() {
        return link;
    }

    /** A store's own row wins even when it holds nothing. */
    public Optional<String> get(Attribute attribute, int store) {
        String text = text(attribute, store);
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    public boolean is(Attribute attribute, int store, String value) {
        return text(attribute, store).equals(value);
    }

    /** Adds the attribute's values in all store views. */
    void addTo(Set<String> values, Attribute attribute) {
        for (int i = 0; i < count; i++) {
            if (keys[i] >>> 16 == attribute.id()) {
                values.add(texts[i]);
            }
        }
    }

    private String text(Attribute attribute, int store) {
        int place = hasStoreValues ? Arrays.binarySearch(keys, 0, count, key(attribute.id(), store)) : -1;
        if (place < 0) {
            place = Arrays.binarySearch(keys, 0, count, key(attribute.id(), 0));
        }
        return place >= 0 ? texts[place] : "";
    }
}
