package dev.camelia.source.magento.shop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Secret;
import dev.camelia.model.Text;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads the store views and their settings. */
final class ShopReader {
    private static final String CREDENTIALS = "algoliasearch_credentials/credentials/";

    private final Tables tables;
    private final Choices choices;
    private final Map<String, Map<String, JsonNode>> configByScope = new HashMap<>();
    private final Map<List<String>, BigDecimal> exchange = new HashMap<>();
    private final Map<Integer, Integer> stockByWebsite = new HashMap<>();
    private final Set<List<Integer>> excludedGroups = new HashSet<>();

    ShopReader(Tables tables, Choices choices) {
        this.tables = tables;
        this.choices = choices;
    }

    Shop read() {
        boolean multiSource = tables.has("inventory_stock_sales_channel") || tables.has("inventory_source_item");
        readConfig();
        readWebsites(multiSource);
        List<Integer> groups =
                tables.list("SELECT customer_group_id FROM {customer_group} ORDER BY 1", row -> row.getInt(1));
        List<StoreView> stores = rows().stream().map(row -> store(row, groups)).toList();
        List<IndexSpec> indices = stores.stream()
                .flatMap(store -> new IndexSpecs(store, credentials(store)).all().stream())
                .toList();
        checkNames(indices);
        Entity products = Entity.read(tables, "catalog_product");
        Entity categories = Entity.read(tables, "catalog_category");
        Map<String, String> taxClasses = new TreeMap<>(Map.of("0", "None"));
        tables.each(
                "SELECT class_id, class_name FROM {tax_class}",
                row -> taxClasses.put(row.getString(1), row.getString(2)));
        List<String> priceIndex = priceIndex();

        ArrayNode settings = Json.array();
        ArrayNode data = Json.array()
                .add(List.of(products, categories, taxClasses, multiSource, priceIndex)
                        .toString());
        for (StoreView store : stores) {
            settings.add(store.row().toString()).addAll(store.config().values());
            data.add(store.pricing().toString()).add(store.stock());
        }
        return new Shop(
                tables,
                products,
                categories,
                EntityTable.of("cms_page", "page_id", tables.columns("cms_page")),
                EntityTable.of("cms_block", "block_id", tables.columns("cms_block")),
                stores,
                indices,
                taxClasses,
                multiSource,
                priceIndex,
                digest(settings),
                digest(data));
    }

    private static String digest(ArrayNode values) {
        // As text, since the order of a list setting's keys matters.
        return Long.toHexString(RecordHash.of(Json.object().put("", values.toString()), Set.of())
                .low());
    }

    private void readConfig() {
        List<String> paths = Defaults.paths().stream()
                .filter(path -> choices.shopKeys() || !path.equals(CREDENTIALS + "api_key"))
                .toList();
        tables.each(
                "SELECT scope, scope_id, path, COALESCE(value, '') FROM {core_config_data} WHERE path IN "
                        + Queries.parameters(paths.size()),
                row -> configByScope
                        .computeIfAbsent(row.getString(1) + row.getInt(2), scope -> new HashMap<>())
                        .put(row.getString(3), TextNode.valueOf(row.getString(4))),
                paths.toArray());
    }

    private void readWebsites(boolean multiSource) {
        tables.each(
                "SELECT currency_from, currency_to, rate FROM {directory_currency_rate} WHERE rate > 0",
                row -> exchange.put(List.of(row.getString(1), row.getString(2)), row.getBigDecimal(3)));
        if (multiSource) {
            tables.each(
                    "SELECT w.website_id, c.stock_id FROM {inventory_stock_sales_channel} c"
                            + " JOIN {store_website} w ON w.code = c.code WHERE c.type = 'website'",
                    row -> stockByWebsite.put(row.getInt(1), row.getInt(2)));
        }
        if (tables.has("customer_group_excluded_website")) {
            tables.each(
                    "SELECT customer_group_id, website_id FROM {customer_group_excluded_website}",
                    row -> excludedGroups.add(List.of(row.getInt(1), row.getInt(2))));
        }
    }

    private List<StoreView.Row> rows() {
        List<StoreView.Row> all = tables.list(
                "SELECT s.store_id, s.code, s.is_active, s.website_id, g.root_category_id FROM {store} s"
                        + " JOIN {store_group} g ON g.group_id = s.group_id WHERE s.store_id > 0 ORDER BY 1",
                row -> new StoreView.Row(
                        row.getInt(1), row.getString(2), row.getBoolean(3), row.getInt(4), row.getLong(5)));
        if (all.isEmpty()) {
            throw new Failure("the shop has no store view", "Check that the database is a whole Magento 2 database.");
        }
        List<String> codes = all.stream().map(StoreView.Row::code).toList();
        Stream.concat(choices.only().stream(), choices.storeConfig().keySet().stream())
                .filter(code -> !codes.contains(code))
                .findFirst()
                .ifPresent(code -> {
                    throw new Failure(
                            "the shop has no store view " + Text.quote(code),
                            "Name one of " + String.join(", ", codes) + " under stores and only-stores.");
                });
        return all.stream()
                .filter(row -> choices.only().isEmpty() || choices.only().contains(row.code()))
                .toList();
    }

    private StoreView store(StoreView.Row row, List<Integer> groups) {
        Config config = new Config(
                row.code(),
                List.of(
                        choices.storeConfig().getOrDefault(row.code(), Map.of()),
                        choices.config(),
                        scope("stores" + row.id()),
                        scope("websites" + row.website()),
                        scope("default0")));
        // Unless prices are kept by website, Magento ignores a website's own base currency.
        Config currency = config.flag("catalog/price/scope")
                ? config
                : new Config(
                        row.code(),
                        List.of(
                                choices.storeConfig().getOrDefault(row.code(), Map.of()),
                                choices.config(),
                                scope("default0")));
        List<Integer> admitted = groups.stream()
                .filter(group -> !excludedGroups.contains(List.of(group, row.website())))
                .toList();
        return StoreView.of(
                row,
                choices.indexPrefix().orElse(config.verbatim(CREDENTIALS + "index_prefix")),
                config,
                Pricing.of(tables, config, currency.text("currency/options/base"), exchange, admitted),
                stockByWebsite.getOrDefault(row.website(), StoreView.DEFAULT_STOCK));
    }

    private Map<String, JsonNode> scope(String scope) {
        return configByScope.getOrDefault(scope, Map.of());
    }

    private Optional<IndexSpec.Credentials> credentials(StoreView store) {
        IndexSpec.Credentials own = choices.credentials().get(store.code());
        if (own != null || !choices.shopKeys()) {
            return Optional.ofNullable(own);
        }
        UnaryOperator<String> stored = name -> Optional.of(store.config().text(CREDENTIALS + name))
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> store.config()
                        .malformed(CREDENTIALS + name, "is not in the database, and use-shop-keys needs it"));
        return Optional.of(
                new IndexSpec.Credentials(stored.apply("application_id"), new Secret(stored.apply("api_key"))));
    }

    private static void checkNames(List<IndexSpec> indices) {
        Map<String, String> storeByIndex = new HashMap<>();
        for (IndexSpec index : indices) {
            String other = storeByIndex.put(index.name(), index.scope());
            if (other != null) {
                throw new Failure(
                        "the stores " + other + " and " + index.scope() + " would share the index " + index.name(),
                        "Give them different values of " + CREDENTIALS + "index_prefix.");
            }
        }
    }

    private List<String> priceIndex() {
        String path = "indexer/catalog_product_price/dimensions_mode";
        Config config = new Config("admin", List.of(choices.config(), scope("default0")));
        String table = "catalog_product_index_price";
        if (config.text(path).equals("none")) {
            return List.of(table);
        }
        List<String> parts = tables.matching(table
                + switch (config.text(path)) {
                    case "website" -> "_ws\\d+";
                    case "customer_group" -> "_cg\\d+";
                    default -> "(_ws\\d+|_cg\\d+){2}";
                });
        if (parts.isEmpty()) {
            throw config.malformed(
                    path, "is " + Text.quote(config.text(path)) + ", and the price index has no such tables");
        }
        return parts;
    }
}
