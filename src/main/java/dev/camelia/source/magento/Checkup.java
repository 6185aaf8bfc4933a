package dev.camelia.source.magento;

import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.source.magento.change.Log;
import dev.camelia.source.magento.content.Sections;
import dev.camelia.source.magento.product.Products;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Labels;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What {@code check} warns of: all that would make the indices differ from what a merchant expects. */
final class Checkup {
    private static final String EXTENSION_INDEXES = "algoliasearch_indexing_manager/algolia_indexing/enable_indexing";

    private final Shop shop;
    private final List<Problem> warnings = new ArrayList<>();

    Checkup(Shop shop) {
        this.shop = shop;
    }

    List<Problem> warnings() {
        checkExtension();
        checkIndexers();
        checkAttributes();
        for (StoreView store : shop.stores()) {
            store.pricing()
                    .unrated()
                    .forEach(currency -> warn(
                            "store " + store.code() + " allows " + currency
                                    + " and has no rate for it, so its records have no such prices",
                            "Enter the rate under Stores > Currency Rates."));
        }
        if (Log.present(shop).isEmpty()) {
            warn(
                    "the shop has no changelog tables, so an edit waits for the next comparison",
                    "For edits within seconds, run bin/magento indexer:set-mode schedule.");
        }
        return warnings;
    }

    private void checkExtension() {
        boolean installed = shop.tables().has("algoliasearch_queue")
                || shop.tables().number("SELECT COUNT(*) FROM {core_config_data} WHERE path LIKE 'algoliasearch\\_%'")
                        > 0;
        List<String> indexing = shop.stores().stream()
                .filter(store -> installed && store.config().flag(EXTENSION_INDEXES))
                .map(StoreView::code)
                .toList();
        if (!indexing.isEmpty()) {
            warn(
                    "Algolia's extension still indexes " + String.join(", ", indexing)
                            + ", so two writers would share the indices",
                    "Run bin/magento config:set " + EXTENSION_INDEXES + " 0, and see that no store view overrides it.");
        }
    }

    private void checkIndexers() {
        shop.tables()
                .each(
                        "SELECT indexer_id, status FROM {indexer_state} WHERE status <> 'valid' AND indexer_id IN"
                                + " ('catalog_product_price', 'catalogrule_rule', 'cataloginventory_stock', 'inventory') ORDER BY 1",
                        row -> warn(
                                "Magento's indexer " + row.getString(1) + " is " + row.getString(2)
                                        + ", so some products may wait for it",
                                "Run bin/magento indexer:reindex " + row.getString(1) + "."));
    }

    private void checkAttributes() {
        Set<String> codes = new LinkedHashSet<>(
                shop.union(store -> store.products().listed().keySet()));
        codes.removeIf(Products::isComputed);
        codes.addAll(Sections.codes(shop));
        for (String code : codes) {
            Optional<Attribute> attribute = shop.products().find(code);
            if (attribute.isEmpty()) {
                warn(
                        "the settings name " + Text.quote(code)
                                + ", which is not a product attribute, so records lack it",
                        "If a PHP observer added it, add it with fields or a hook.");
            } else if (!Labels.knows(attribute.get())) {
                warn(
                        "the labels of " + Text.quote(code) + " come from the PHP class "
                                + attribute.get().sourceModel() + ", so records may lack it",
                        "Use an attribute whose options are entered in the admin, or add it with a hook.");
            }
        }
    }

    private void warn(String cause, String remedy) {
        warnings.add(new Problem(cause, remedy));
    }
}
