package dev.camelia.source.magento.product;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Json;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Dates;
import dev.camelia.source.magento.shop.Ids;
import dev.camelia.source.magento.shop.Labels;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Values;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The attributes that a store view's settings add to a product record, its children's values among them. */
final class Fields {
    /** Listed names that are worked out elsewhere, though some are attributes too. */
    static final Set<String> COMPUTED = Set.of(
            "price",
            "price_with_tax",
            "categories",
            "categories_without_path",
            "categoryIds",
            "in_stock",
            "stock_qty",
            "ordered_qty",
            "total_ordered",
            "rating_summary",
            "media_gallery",
            "url",
            "type_id",
            "image_url",
            "thumbnail_url",
            "visibility_search",
            "visibility_catalog",
            "objectID");

    /** A parent has its children's values of these beside its own. */
    private static final Set<String> MERGED = Set.of("sku", "color");

    private static final Set<String> ON_VARIANTS = Set.of("name", "weight", "image", "thumbnail", "status");
    private static final Set<String> ON_GROUP_MEMBERS = Set.of(
            "name",
            "special_price",
            "special_from_date",
            "special_to_date",
            "tax_class_id",
            "image",
            "small_image",
            "thumbnail");

    private final Shop shop;
    private final List<Attribute> listed;
    private final Set<Long> axes = new HashSet<>();

    Fields(Shop shop, List<Family> families) {
        this.shop = shop;
        listed = listed(shop);
        if (listed.stream().anyMatch(attribute -> attribute.hasOptions() && !attribute.inListing())) {
            shop.tables()
                    .each(
                            "SELECT product_id, attribute_id FROM {catalog_product_super_attribute} WHERE product_id IN "
                                    + Queries.in(families.stream()
                                            .map(family -> family.product().link())
                                            .toList()),
                            row -> axes.add(Ids.pair(row.getLong(1), row.getInt(2))));
        }
    }

    static List<Attribute> listed(Shop shop) {
        return shop.products()
                .all(shop.union(store -> store.products().listed().keySet()).stream()
                        .filter(code -> !COMPUTED.contains(code))
                        .toList());
    }

    /** Those that some parent takes from its children. */
    List<Attribute> neededOfChildren(List<Family> families) {
        return listed.stream()
                .filter(attribute ->
                        families.stream().anyMatch(family -> shop.any(store -> rollsUp(family, attribute, store))))
                .toList();
    }

    // Only what Magento loads on a product's children can reach it.
    private boolean rollsUp(Family family, Attribute attribute, StoreView store) {
        boolean loaded = switch (family.type()) {
            case SINGLE -> false;
            case CONFIGURABLE ->
                attribute.isStatic()
                        || attribute.inListing()
                        || ON_VARIANTS.contains(attribute.code())
                        || axes.contains(Ids.pair(family.product().link(), attribute.id()));
            case GROUPED -> attribute.isStatic() || ON_GROUP_MEMBERS.contains(attribute.code());
            case BUNDLE -> attribute.isStatic() || attribute.inListing();
        };
        return loaded
                && (MERGED.contains(attribute.code())
                        || family.product().get(attribute, store.id()).isEmpty());
    }

    void write(ObjectNode record, Family family, List<Values> children, StoreView store, Labels labels) {
        for (Attribute attribute : listed) {
            String code = attribute.code();
            if (!store.products().lists(code) || record.has(code)) {
                continue;
            }
            List<String> own = labels.texts(family.product(), attribute, store);
            if (code.equals("created_at")) {
                own.stream()
                        .flatMap(text -> Dates.seconds(text).stream())
                        .forEach(seconds -> record.put(code, seconds));
            } else if (rollsUp(family, attribute, store)) {
                Set<String> merged = new LinkedHashSet<>(own);
                String last = "";
                for (Values child : children) {
                    String value = child.get(attribute, store.id()).orElse("");
                    if (!value.isEmpty() && !value.equals(last)) {
                        merged.addAll(labels.texts(value, attribute, store));
                        last = value;
                    }
                }
                if (!merged.isEmpty()) {
                    record.set(code, Outcome.texts(merged));
                }
            } else if (!own.isEmpty()) {
                record.set(code, own.size() > 1 ? Outcome.texts(own) : cast(store, code, own.get(0)));
            }
        }
    }

    private static JsonNode cast(StoreView store, String code, String text) {
        if (text.indexOf('|') < 0 || store.uncast().contains(code)) {
            return Outcome.cast(store, code, text);
        }
        return Json.array()
                .addAll(Arrays.stream(text.split("\\|", -1))
                        .map(part -> Outcome.cast(store, code, part))
                        .toList());
    }
}
