package dev.camelia.source.magento.product;

import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Entity;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Values;
import java.util.List;

/** The product attributes that every build reads, whatever the settings list. */
public record Basics(
        Attribute type,
        Attribute sku,
        Attribute requiredOptions,
        Attribute status,
        Attribute visibility,
        Attribute name,
        Attribute urlKey) {
    /** A column that is no attribute in Magento's own eyes. No real attribute has its id. */
    private static final Attribute TYPE = new Attribute(0, "type_id", "static", "text", "", true);

    public static Basics of(Entity products) {
        return new Basics(
                TYPE,
                products.require("sku"),
                products.require("required_options"),
                products.require("status"),
                products.require("visibility"),
                products.require("name"),
                products.require("url_key"));
    }

    public List<Attribute> columns() {
        return List.of(type, sku, requiredOptions);
    }

    String typeId(Values product) {
        return product.get(type, 0).orElse("simple");
    }

    Type typeOf(Values product) {
        return Type.of(typeId(product));
    }

    String skuOf(Values product) {
        return product.get(sku, 0).orElse("");
    }

    boolean isEnabled(Values product, StoreView store) {
        return product.is(status, store.id(), "1");
    }

    boolean isInSearch(Values product, StoreView store) {
        return product.is(visibility, store.id(), "4") || product.is(visibility, store.id(), "3");
    }

    boolean isInCatalog(Values product, StoreView store) {
        return product.is(visibility, store.id(), "4") || product.is(visibility, store.id(), "2");
    }
}
