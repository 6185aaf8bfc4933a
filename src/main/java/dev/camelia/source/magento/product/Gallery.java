package dev.camelia.source.magento.product;

import dev.camelia.jdbc.Queries;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Values;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The gallery images of some products. */
final class Gallery {
    private record Showing(boolean disabled, int position) {}

    private record Image(long id, String file, Map<Integer, Showing> byStore) {
        Showing in(StoreView store) {
            return byStore.getOrDefault(store.id(), byStore.getOrDefault(0, new Showing(false, 0)));
        }
    }

    private final Map<Long, Map<Long, Image>> byLink = new HashMap<>();

    Gallery(Shop shop, Collection<Long> links) {
        if (!shop.lists("media_gallery")) {
            return;
        }
        shop.tables().each("""
                        SELECT t.%1$s, g.value_id, g.value, v.store_id, v.disabled, v.position
                        FROM {catalog_product_entity_media_gallery_value_to_entity} t
                        JOIN {catalog_product_entity_media_gallery} g ON g.value_id = t.value_id
                        LEFT JOIN {catalog_product_entity_media_gallery_value} v ON v.value_id = t.value_id AND v.%1$s = t.%1$s
                        WHERE g.disabled = 0 AND g.value <> '' AND t.%1$s IN %2$s ORDER BY v.record_id""".formatted(shop.products().table().link(), Queries.in(links)), row -> {
            Image image = new Image(row.getLong(2), row.getString(3), new HashMap<>());
            byLink.computeIfAbsent(row.getLong(1), link -> new HashMap<>())
                    .computeIfAbsent(image.id, id -> image)
                    .byStore
                    .put(row.getInt(4), new Showing(row.getBoolean(5), row.getInt(6)));
        });
    }

    List<String> files(Values product, StoreView store) {
        return byLink.getOrDefault(product.link(), Map.of()).values().stream()
                .filter(image -> !image.in(store).disabled)
                .sorted(Comparator.comparingInt((Image image) -> image.in(store).position)
                        .thenComparingLong(Image::id))
                .map(Image::file)
                .toList();
    }
}
