package dev.camelia.source.magento.content;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Text;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.CategoryTree;
import dev.camelia.source.magento.shop.Entity;
import dev.camelia.source.magento.shop.Ids;
import dev.camelia.source.magento.shop.Labels;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Unit;
import dev.camelia.source.magento.shop.Urls;
import dev.camelia.source.magento.shop.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Category records. */
public final class Categories {
    private static final int MANY_ASSIGNMENTS = 20_000;

    private record Tally(long category, int store) {}

    private Categories() {}

    /** The attributes that only a category's own record shows. */
    public static List<Attribute> attributes(Shop shop) {
        return shop.categories()
                .all(Stream.concat(
                                Stream.of("url_key", "image"),
                                shop
                                        .union(store -> store.content()
                                                .categoryAttributes()
                                                .keySet())
                                        .stream())
                        .toList());
    }

    public static void build(Shop shop, Map<Long, Outcome> outcomes) {
        List<Attribute> attributes = attributes(shop);
        CategoryTree tree = new CategoryTree(shop, outcomes.keySet(), attributes);
        List<Values> categories =
                outcomes.keySet().stream().flatMap(id -> tree.find(id).stream()).toList();
        Labels labels = Labels.of(shop, categories, attributes);
        Map<Long, String> rewrites = Urls.rewrites(shop.tables(), "category", outcomes.keySet());
        Set<Long> assigned = new HashSet<>(shop.tables()
                .list(
                        "SELECT DISTINCT category_id FROM {catalog_category_product} WHERE category_id IN "
                                + Queries.in(outcomes.keySet()),
                        row -> row.getLong(1)));
        assigned.removeIf(id -> !shop.any(store -> fault(tree, id, store).isEmpty()));
        Map<Tally, Long> counts = counts(shop, assigned);
        for (Values category : categories) {
            long id = category.id();
            Outcome outcome = requireNonNull(outcomes.get(id));
            for (StoreView store : shop.stores()) {
                Optional<String> fault = fault(tree, id, store);
                if (fault.isPresent()
                        || !(assigned.contains(id) || store.content().emptyCategories())) {
                    outcome.leaveOut(store, fault.orElse("no product is assigned to it directly"));
                    continue;
                }
                ObjectNode record = record(
                                shop,
                                tree,
                                category,
                                store,
                                Optional.ofNullable(rewrites.get(Ids.pair(id, store.id()))))
                        .put("product_count", counts.getOrDefault(new Tally(id, store.id()), 0L));
                for (Attribute attribute : attributes) {
                    String code = attribute.code();
                    List<String> texts = labels.texts(category, attribute, store);
                    if (store.content().categoryAttributes().containsKey(code)
                            && !record.has(code)
                            && !texts.isEmpty()) {
                        record.set(
                                code,
                                texts.size() > 1 ? Outcome.texts(texts) : Outcome.cast(store, code, texts.get(0)));
                    }
                }
                outcome.add(store, store.index(Unit.Kind.CATEGORY), record);
            }
        }
    }

    private static Optional<String> fault(CategoryTree tree, long id, StoreView store) {
        List<Values> trail = tree.trail(id, store);
        if (trail.isEmpty()) {
            return Optional.of("it does not lie under the store's root category");
        }
        return Stream.concat(tree.find(store.row().rootCategory()).stream(), trail.stream())
                .filter(step -> !tree.isActive(step, store))
                .findFirst()
                .map(step -> step.id() == id
                        ? "it is not active"
                        : "its ancestor " + Text.quote(tree.name(step, store)) + " is not active");
    }

    private static ObjectNode record(
            Shop shop, CategoryTree tree, Values category, StoreView store, Optional<String> rewrite) {
        List<Values> trail = tree.trail(category.id(), store);
        Function<String, Optional<String>> value =
                code -> shop.categories().find(code).flatMap(attribute -> category.get(attribute, store.id()));
        String path = trail.stream().map(step -> tree.name(step, store)).collect(Collectors.joining(" / "));
        String byId = "catalog/category/view/"
                + value.apply("url_key").map(key -> "s/" + key + "/").orElse("") + "id/" + category.id() + "/";
        ObjectNode record = Outcome.record(category.id()).put("name", tree.name(category, store));
        record.set("path", Outcome.cast(store, "path", path));
        record.put("level", trail.size() + 1)
                .put("url", store.urls().link() + rewrite.orElse(byId))
                .put("include_in_menu", tree.isInMenu(category, store) ? 1 : 0)
                .put("popularity", 1)
                .putArray("_tags")
                .add("category");
        value.apply("image")
                .map(file -> file.startsWith("/") ? file : store.urls().media() + "catalog/category/" + file)
                .ifPresent(url -> record.put("image_url", store.urls().image(url)));
        return record;
    }

    /** Counts from the assignments themselves, since Magento's index of them can lag or be half rebuilt. */
    private static Map<Tally, Long> counts(Shop shop, Set<Long> assigned) {
        Map<Tally, Long> counts = new HashMap<>();
        if (assigned.isEmpty()) {
            return counts;
        }
        Entity products = shop.products();
        Attribute visibility = products.require("visibility");
        Attribute status = products.require("status");
        String assignments = "{catalog_category_product} a";
        String joins =
                " JOIN {catalog_product_website} w ON w.product_id = e.entity_id JOIN {store} s ON s.website_id = w.website_id"
                        + products.joinValue(visibility, "s.store_id") + products.joinValue(status, "s.store_id");
        String link = products.table().link();
        // Most assignments are those of invisible variants, so with many it is cheaper to start from the visible
        // products.
        String categories = "a.category_id IN " + Queries.in(assigned);
        String from = shop.tables()
                                .number("SELECT 1 FROM " + assignments + " WHERE " + categories + " LIMIT 1 OFFSET "
                                        + MANY_ASSIGNMENTS)
                        == 1
                ? "(SELECT DISTINCT " + link + " + 0 AS link FROM " + products.tableOf(visibility)
                        + " WHERE attribute_id = " + visibility.id()
                        + " AND store_id IN " + Queries.in(shop.scopes()) + " AND value" + Shop.VISIBLE + ") x JOIN "
                        + products.table()
                                .joined("ON e." + link + " = x.link" + joins + " JOIN " + assignments
                                        + " ON a.product_id = e.entity_id")
                : assignments + " JOIN " + products.table().joined("ON e.entity_id = a.product_id" + joins);
        shop.tables()
                .each(
                        "SELECT STRAIGHT_JOIN a.category_id, s.store_id, COUNT(*) FROM " + from
                                + " AND " + categories + " AND "
                                + Entity.value(visibility) + Shop.VISIBLE + " AND " + Entity.value(status)
                                + " = 1 GROUP BY 1, 2",
                        row -> counts.put(new Tally(row.getLong(1), row.getInt(2)), row.getLong(3)));
        return counts;
    }
}
