package dev.camelia.source.magento.content;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.model.Json;
import dev.camelia.model.LandingPage;
import dev.camelia.model.Market;
import dev.camelia.model.Text;
import dev.camelia.shape.Html;
import dev.camelia.source.magento.product.Permissions;
import dev.camelia.source.magento.shop.Dates;
import dev.camelia.source.magento.shop.Listed;
import dev.camelia.source.magento.shop.Pricing;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How a store view presents its catalog, with the landing pages that the extension keeps for it. */
public final class Markets {
    private static final Logger LOG = LoggerFactory.getLogger(Markets.class);
    private static final String TABLE = "algoliasearch_landing_page";

    private Markets() {}

    public static Market of(Shop shop, StoreView store) {
        Pricing pricing = store.pricing();
        return new Market(
                Optional.of(store.locale()),
                Stream.concat(Stream.of(pricing.displayCurrency()), pricing.rates().keySet().stream())
                        .distinct()
                        .toList(),
                true,
                Optional.of("price.{currency}." + (pricing.groups().isEmpty() ? "default" : "group_{group}")),
                Stream.concat(Stream.of(Pricing.GUEST), pricing.admitted().stream())
                        .distinct()
                        .map(String::valueOf)
                        .toList(),
                "visibility_search=1",
                Permissions.areOn(store) ? "catalog_permissions.customer_group_{group} != 0" : "",
                List.of("magento_filters"),
                store.products().separator(),
                labels(store),
                landingPages(shop, store));
    }

    private static Map<String, String> labels(StoreView store) {
        Map<String, String> labels = new HashMap<>();
        store.config().rows(Listed.FACETS).forEach(row -> labels.put(row.text("attribute"), row.text("label", "")));
        store.config()
                .rows(Listed.SORTS)
                .forEach(row ->
                        labels.put(row.text("attribute") + " " + row.text("sort", ""), row.text("sortLabel", "")));
        labels.values().removeIf(String::isBlank);
        return labels;
    }

    /** A store's own page comes before one for all stores. */
    private static List<LandingPage> landingPages(Shop shop, StoreView store) {
        List<LandingPage> pages = new ArrayList<>();
        if (shop.tables().has(TABLE)) {
            shop.tables()
                    .each(
                            "SELECT landing_page_id, url_key, title, content, query, configuration, CAST(date_from AS CHAR), CAST(date_to AS CHAR) FROM {"
                                    + TABLE
                                    + "} WHERE is_active = 1 AND COALESCE(store_id, 0) IN (0, ?) ORDER BY COALESCE(store_id, 0) DESC, 1",
                            row -> page(row, store).ifPresent(pages::add),
                            store.id());
        }
        return pages;
    }

    private static Optional<LandingPage> page(ResultSet row, StoreView store) throws SQLException {
        JsonNode refinements;
        try {
            refinements = Json.MAPPER.readTree(text(row, 6));
        } catch (JsonProcessingException e) {
            LOG.warn(
                    "the landing page {} is left out, since its configuration is not JSON. Save it again in Magento's admin.",
                    Text.quote(text(row, 2)));
            return Optional.empty();
        }
        return Optional.of(new LandingPage(
                text(row, 2),
                text(row, 3),
                text(row, 5),
                filters(refinements, store.products().separator()),
                Map.of("text", Html.text(text(row, 4).replaceAll("\\{\\{[^{}]*}}", ""))),
                Dates.parse(text(row, 7)).map(from -> from.atZone(store.zone()).toInstant()),
                // As with Magento's other dates, the last day is included.
                Dates.parse(text(row, 8))
                        .map(to -> to.toLocalTime().toSecondOfDay() == 0 ? to.plusDays(1) : to)
                        .map(to -> to.atZone(store.zone()).toInstant()),
                "magento-landingpage-" + row.getLong(1)));
    }

    private static String text(ResultSet row, int column) throws SQLException {
        return Objects.toString(row.getString(column), "");
    }

    /** The extension joins values with a tilde, keeps a category's whole path under level0, and bounds by operator. */
    private static Map<String, JsonNode> filters(JsonNode refinements, String separator) {
        Map<String, JsonNode> filters = new LinkedHashMap<>();
        refinements.forEachEntry((attribute, wanted) -> {
            if (wanted.isObject()) {
                ObjectNode range = Json.object();
                Map.of(">=", "min", "<=", "max").forEach((operator, bound) -> {
                    String number = wanted.path(operator).path(0).asText();
                    if (number.matches("-?\\d{1,15}(\\.\\d{1,15})?")) {
                        range.put(bound, new BigDecimal(number));
                    }
                });
                filters.put(attribute, range);
            } else if (attribute.equals("categories.level0") && !wanted.asText().isEmpty()) {
                int depth = wanted.asText().split(Pattern.quote(separator), -1).length - 1;
                filters.put("categories.level" + depth, wanted);
            } else if (!wanted.asText("").isEmpty()) {
                filters.put(
                        attribute,
                        Json.array()
                                .addAll(Stream.of(wanted.asText().split("~", -1))
                                        .map(TextNode::valueOf)
                                        .toList()));
            }
        });
        return filters;
    }
}
