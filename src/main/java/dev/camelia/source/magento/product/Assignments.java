package dev.camelia.source.magento.product;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import dev.camelia.source.magento.shop.CategoryTree;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The categories of some products. */
final class Assignments {
    private final Map<Long, List<Long>> byProduct = new HashMap<>();
    private final CategoryTree tree;
    private final Map<Listing, ObjectNode> fields = new HashMap<>();

    /** Many products have the same categories, and their records share the nodes. */
    private record Listing(int store, List<Long> categories) {}

    Assignments(Shop shop, Collection<Long> products) {
        Set<Long> categories = new HashSet<>();
        shop.tables()
                .each(
                        "SELECT product_id, category_id FROM {catalog_category_product} WHERE product_id IN "
                                + Queries.in(products),
                        row -> {
                            categories.add(row.getLong(2));
                            byProduct
                                    .computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                                    .add(row.getLong(2));
                        });
        byProduct.replaceAll((id, own) -> List.copyOf(new TreeSet<>(own)));
        tree = new CategoryTree(shop, categories, List.of());
    }

    void write(ObjectNode record, long product, StoreView store, Consumer<Supplier<String>> remarks) {
        record.setAll(fields.computeIfAbsent(
                new Listing(store.id(), byProduct.getOrDefault(product, List.of())),
                listing -> fieldsOf(listing.categories, store, remarks)));
    }

    private ObjectNode fieldsOf(List<Long> categories, StoreView store, Consumer<Supplier<String>> remarks) {
        ObjectNode record = Json.object();
        List<Set<String>> levels = new ArrayList<>();
        List<String> names = new ArrayList<>();
        Set<String> ids = new LinkedHashSet<>();
        Set<String> paths = new LinkedHashSet<>();
        for (long id : categories) {
            List<Values> trail = shown(id, store, remarks);
            String path = "";
            for (int level = 0; level < trail.size(); level++) {
                String name = tree.name(trail.get(level), store);
                path = level == 0 ? name : path + store.products().separator() + name;
                if (level == levels.size()) {
                    levels.add(new LinkedHashSet<>());
                }
                levels.get(level).add(path);
                paths.add(path);
                ids.add(Long.toString(trail.get(level).id()));
                if (level == trail.size() - 1) {
                    names.add(name);
                }
            }
        }
        ObjectNode byLevel = Json.object();
        for (int level = 0; level < levels.size(); level++) {
            byLevel.set("level" + level, Outcome.texts(levels.get(level)));
        }
        // PHP writes an empty map as a list.
        record.set("categories", levels.isEmpty() ? Json.array() : byLevel);
        record.set("categories_without_path", Outcome.texts(names));
        record.set("categoryIds", Outcome.texts(ids));
        store.products().categoryPageId().ifPresent(field -> record.set(field, Outcome.texts(paths)));
        return record;
    }

    /** The category's trail, or nothing if records leave it out. Its ancestors' flags do not count. */
    private List<Values> shown(long id, StoreView store, Consumer<Supplier<String>> remarks) {
        List<Values> trail = tree.trail(id, store);
        if (trail.isEmpty()) {
            return trail;
        }
        Values category = trail.get(trail.size() - 1);
        boolean active = tree.isActive(category, store);
        if (active && (store.products().categoriesOutsideMenu() || tree.isInMenu(category, store))) {
            return trail;
        }
        remarks.accept(() -> "its category " + id + " " + Text.quote(tree.name(category, store))
                + " is left out, since it is " + (active ? "not in the menu" : "not active"));
        return List.of();
    }
}
