package dev.camelia.source.magento.change;

import dev.camelia.source.magento.product.Sales;
import dev.camelia.source.magento.shop.Shop;

/** The shop as builds see it. Renewing reads it again, and builds use the result from then on. */
public interface Watched {
    Shop shop();

    Shop renewShop();

    Sales renewSales();
}
