package dev.camelia.storefront;

import static dev.camelia.storefront.Shopper.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.camelia.app.Service;
import dev.camelia.demo.DemoShop;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Browser;
import dev.camelia.testing.MariaDb;
import dev.camelia.testing.RealData;
import dev.camelia.testing.Shop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in Chromium, on each source's records. */
class SearchPageTest {
    private static final String BLOCK = """
              storefront:
                search-key: %s
                insights: {token: %s}
            """.formatted(LocalAlgolia.SEARCH_KEY, Front.TOKEN);

    @AutoClose
    static Browser browser;

    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    Shopper shopper;
    Shop shop;

    @BeforeAll
    static void openBrowser() {
        browser = new Browser();
    }

    @BeforeEach
    void arrive() {
        shopper = new Shopper(browser);
        shop = new Shop(folder, algolia);
        browser.driver().executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }

    /** @param suggestion what the box offers for the misspelt words */
    private record Trip(
            String name,
            String misspelt,
            String suggestion,
            String words,
            String facetValue,
            String landing,
            String pinned) {}

    @Test
    void theDemo() {
        DemoShop demo = DemoShop.create(folder, Clock.systemUTC());
        String storefront = DemoShop.storefrontYaml(LocalAlgolia.SEARCH_KEY)
                .replace("insights: {}", "insights: {token: " + Front.TOKEN + "}");
        shop.pipelines("shop:\n" + (demo.pipelineYaml() + storefront).indent(2)).sync();
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            travel(
                    front,
                    new Trip("demo", "jackte", "Jackets", "rain jacket", "Blue", "Camping weekend", "Trekking Tent"));

            String change = demo.step();
            String name = change.replaceFirst(".*: ([^,]+),.*", "$1");
            String percent = change.replaceFirst("%.*", "");
            assertThat(percent).as(change).matches("\\d+");
            shopper.open(front.url());
            eventually(() -> {
                shopper.search(name);
                eventually(() -> assertThat(shopper.titles()).first().isEqualTo(name));
                BigDecimal before =
                        new BigDecimal(String.join("", shopper.texts(".cm-result:first-child s"))
                                        .replace("$", "0") + "0");
                assertThat(shopper.prices().get(0).doubleValue())
                        .isCloseTo(before.doubleValue() * (100 - Integer.parseInt(percent)) / 100, within(1.0));
            });

            shopper.open(URI.create(front.url() + "?locale=fr-FR&currency=EUR&q=veste"));
            eventually(() -> assertThat(shopper.texts(".cm-hits .cm-price b"))
                    .isNotEmpty()
                    .allMatch(price -> price.matches("\\d+,\\d\\d.€")));
            shopper.search("zzzzzz");
            browser.shows("Nothing found", "POPULAR NOW");
        }
    }

    @Test
    void siteGenesis() throws IOException {
        shop.write("full/demo.zip", Files.readAllBytes(RealData.path("sfcc/sitegenesis-demo.zip")));
        shop.write("prices/.keep", "");
        shop.pipelines("""
                shop:
                  index-prefix: shop
                  source: {type: sfcc, site: SiteGenesis, full: full, deltas: prices, locales: [en_US]}
                  settings: {searchableAttributes: [name], attributesForFaceting: [color, __primary_category]}
                  sorts: [{attribute: price.USD}]
                """ + BLOCK + """
                    pages: {suits: {title: Suits, query: suit, filters: {price: {min: 100}}}}
                """).sync();
        try (Service service = shop.serve()) {
            travel(
                    Front.of(service, "shop"),
                    new Trip("sitegenesis", "televisons", "Televisions", "sony", "Electronics", "Suits", "Suit"));

            ByteArrayOutputStream archive = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(archive)) {
                zip.putNextEntry(new ZipEntry("000001/pricebooks/sale.xml"));
                zip.write("""
                        <pricebooks xmlns="http://www.demandware.com/xml/impex/pricebook/2006-10-31"><pricebook>
                        <header pricebook-id="usd-sale-prices"><currency>USD</currency><online-flag>true</online-flag>
                        <parent>usd-list-prices</parent></header>
                        <price-tables><price-table product-id="%s"><amount quantity="1">1.23</amount></price-table></price-tables>
                        </pricebook></pricebooks>""".formatted(shopper.ids().get(0)).getBytes(UTF_8));
            }
            shop.write("prices/000001.zip", archive.toByteArray());
            findsTheNewPrice(Front.of(service, "shop"), "suit");
        }
    }

    @Test
    void luma() {
        try (MariaDb luma = MariaDb.loaded(RealData.path("magento/luma-2.4.0.sql.gz"))) {
            luma.execute(
                    "INSERT INTO m2_search_query (query_text, num_results, popularity, store_id) VALUES ('yoga strap', 3, 5000, 1)");
            shop.pipelines("""
                    shop:
                      source:
                        type: magento
                        compare: 2s
                        url: %s
                        user: %s
                        password: %s
                        config:
                          algoliasearch_instant/instant/is_instant_enabled: 1
                          algoliasearch_advanced/advanced/customer_groups_enable: 1
                          algoliasearch_autocomplete/autocomplete/sections: [{name: pages}, {name: color}]
                    """.formatted(luma.url(), MariaDb.USER, MariaDb.PASSWORD) + BLOCK + """
                        pages: {bags: {title: Bags, filters: {categories.level1: Gear /// Bags}, pins: ["14"]}}
                    """)
                    .sync();
            try (Service service = shop.serve()) {
                travel(
                        Front.of(service, "shop"),
                        new Trip("luma", "purpel", "Purple", "jacket", "Women", "Bags", "Push It Messenger Bag"));

                shopper.open(Front.of(service, "shop").url())
                        .type(".aa-Input", "yog")
                        .click(".aa-Item", "yoga strap");
                browser.shows("for “yoga strap”");

                luma.execute("UPDATE m2_catalog_product_entity_decimal SET value = 1.23 WHERE entity_id = 14");
                findsTheNewPrice(Front.of(service, "shop"), "Push It Messenger Bag");
            }
        }
    }

    @Test
    void bicycles() throws IOException {
        shop.write("full/bikes.csv.gz", Files.readAllBytes(RealData.path("feeds/shopify-bicycles.csv.gz")));
        shop.write("changes/.keep", "");
        shop.pipelines("""
                shop:
                  source: {type: feed, snapshots: full, deltas: changes, id: Handle, group: variants}
                  fields: {Variant Price: {type: number}, description: {from: Body (HTML), type: html-text}}
                  settings: {searchableAttributes: [Title, Vendor, Type], attributesForFaceting: [searchable(Vendor), Type]}
                  sorts: [{attribute: Variant Price}]
                """ + BLOCK + """
                    currencies: USD
                    pages: {tools: {title: Workshop, filters: {Type: Tools}, pins: [bicycle-tire-lever]}}
                """).sync();
        try (Service service = shop.serve()) {
            travel(
                    Front.of(service, "shop"),
                    new Trip("bicycles", "sadle", "Saddle", "saddle", "Brooks", "Workshop", "Steel Core Tire Lever"));

            shop.write("changes/1.csv", "Handle,Title,Variant Price\nbicycle-tire-lever,Steel Core Tire Lever,1.23\n");
            findsTheNewPrice(Front.of(service, "shop"), "tire lever");
        }
    }

    private void travel(Front front, Trip trip) {
        front.config("");
        shopper.open(front.url());
        assertThat(shopper.run("return document.cookie")).isEqualTo("");
        browser.press("Allow");
        shopper.look(trip.name);

        shopper.type(".aa-Input", trip.misspelt);
        eventually(() -> assertThat(shopper.texts(".aa-Item")).anyMatch(item -> item.contains(trip.suggestion)));
        shopper.look(trip.name + "-box");
        shopper.click(".aa-Item", trip.suggestion);
        eventually(() ->
                assertThat(shopper.texts(".cm-chip, .cm-details h2")).anyMatch(text -> text.contains(trip.suggestion)));
        shopper.look(trip.name + "-picked");
        shopper.run("document.querySelector('dialog')?.close()");

        shopper.search(trip.words);
        browser.shows("for “" + trip.words + "”");
        List<String> unrefined = shopper.texts(".cm-count");
        shopper.click(".cm-facet li label, .cm-facet li a", trip.facetValue);
        shopper.click(".cm-sort option", "rice");
        eventually(() -> assertThat(browser.driver().getCurrentUrl()).contains("q=", "f.", "sort="));
        browser.driver().navigate().refresh();
        eventually(() -> {
            assertThat(shopper.prices()).hasSizeGreaterThan(1).isSorted();
            assertThat(shopper.texts(".cm-chip")).containsExactly(trip.facetValue);
        });
        BigDecimal dearest = shopper.prices().get(shopper.prices().size() - 1);
        shopper.type(".cm-range input", dearest.toPlainString() + Keys.ENTER);
        eventually(() -> {
            assertThat(shopper.prices()).isNotEmpty().allMatch(price -> price.compareTo(dearest) >= 0);
            assertThat(shopper.texts(".cm-count")).isNotEqualTo(unrefined);
        });
        shopper.look(trip.name + "-refined");

        shopper.click("#cm-menu a", trip.landing);
        eventually(() -> {
            assertThat(shopper.texts(".cm-banner h1")).containsExactly(trip.landing);
            assertThat(shopper.titles()).isNotEmpty().first().asString().contains(trip.pinned);
        });
        shopper.look(trip.name + "-landing");
        buyTheSecondResult(front);
        assertThat(shopper.hosts()).containsExactly("127.0.0.1");
    }

    /** Searches again and again in one tab, whose client must not answer from its cache for long. */
    private void findsTheNewPrice(Front front, String words) {
        shopper.open(front.url());
        eventually(() -> {
            shopper.search("zzzzzz").browser().shows("Nothing found");
            shopper.search(words).browser().shows("for “" + words + "”");
            assertThat(shopper.prices()).contains(new BigDecimal("1.23"));
        });
    }

    private void buyTheSecondResult(Front front) {
        shopper.stayOnPage();
        String id = shopper.ids().get(1);
        shopper.click(".cm-result:nth-child(2) .cm-card", "");
        JsonNode click = eventWhere(event -> event.at("/objectIDs/0").asText().equals(id)
                && event.at("/positions/0").asInt() == 2);
        String queryId = click.path("queryID").asText();
        String visitor = browser.driver().manage().getCookieNamed("_ALGOLIA").getValue();

        assertThat(click.path("userToken").asText()).isEqualTo(visitor);
        assertThat(queryId).hasSize(32);
        assertThat(shopper.list("return [...document.querySelectorAll('.cm-hits a.cm-card')].map(e => e.href)"))
                .allMatch(link -> link.contains("queryID=" + queryId));
        eventWhere(event -> event.path("eventName").asText().equals("Filter Clicked"));

        assertThat(front.post("""
                {"type": "purchase", "order": "1", "userToken": "%s", "currency": "USD", "items": [{"objectID": "%s", "price": 10, "queryID": "%s"}]}""".formatted(visitor, id, queryId)).statusCode()).isEqualTo(202);
        assertThat(eventWhere(event -> event.has("value"))
                        .at("/objectData/0/queryID")
                        .asText())
                .isEqualTo(queryId);
    }

    private JsonNode eventWhere(Predicate<JsonNode> test) {
        eventually(() -> assertThat(algolia.events()).anyMatch(test));
        return algolia.events().stream().filter(test).findFirst().orElseThrow();
    }

    @Test
    void embeddedInAShopItKeepsMarkupAsTextAndWaitsForConsent() throws IOException {
        String markup = "<img src=x onerror=window.ran=1></script>";
        shop.write("full/a.json", """
                [{"objectID": "1", "name": "Lamp %1$s", "brand": "%1$s", "price": 5, "url": "javascript:window.ran=1//"},
                 {"objectID": "2", "name": "Desk", "brand": "Oak \\"&\\" Co", "price": 90, "url": "/desk?ref=a%%20b"}]""".formatted(markup));
        shop.pipelines("""
                shop:
                  source: {type: feed, snapshots: full}
                  settings: {attributesForFaceting: [searchable(brand)]}
                  rules:
                    - {objectID: r, conditions: [{anchoring: is, pattern: desk}], consequence: {userData: {banner: "<b>Desk week</b><img src=x onerror=window.ran=1>"}}}
                """ + BLOCK + """
                    labels: {Brand: Maker}
                    pages: {odd: {title: "%s"}}
                """.formatted(markup)).sync();
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            front.config("");
            byte[] page = """
                    <!doctype html><meta charset="utf-8">
                    <script>window.cameliaHooks = {extra: (hit, h) => h("button", {class: "buy"}, "Buy " + hit.objectID)}</script>
                    <script src="%ssearch.js" data-box="#q" data-landing="odd"></script>
                    <div id="q"></div><div id="camelia-results"></div>""".formatted(front.url()).getBytes(UTF_8);
            site.createContext("/", exchange -> {
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, page.length);
                exchange.getResponseBody().write(page);
                exchange.close();
            });
            site.start();

            shopper.open(URI.create("http://127.0.0.1:" + site.getAddress().getPort() + "/search?utm=mail"));
            assertThat(shopper.titles()).containsExactlyInAnyOrder("Lamp " + markup, "Desk");
            assertThat(shopper.texts(".cm-banner h1, .cm-facet h3, .buy")).contains(markup, "Maker", "Buy 1");
            shopper.search("lamp " + markup).click(".cm-facet label", markup).click("button.cm-card", "Lamp");
            browser.press("×");
            shopper.search("desk");
            browser.shows("Desk week");
            eventually(() -> assertThat(browser.driver().getCurrentUrl()).endsWith("?utm=mail&q=desk"));
            assertThat(shopper.run("return window.ran ?? document.cookie")).isEqualTo("");
            assertThat(algolia.events()).isEmpty();

            shopper.run("camelia.then(it => it.consent(true))");
            eventually(() -> assertThat(
                            shopper.list("return [...document.querySelectorAll('a.cm-card')].map(e => e.href)"))
                    .singleElement()
                    .asString()
                    .contains("/desk?ref=a%20b&queryID="));
            shopper.run("camelia.then(it => it.consent(false))");
            eventually(() -> assertThat(shopper.run("return document.cookie")).isEqualTo(""));
        } finally {
            site.stop(0);
        }
    }

    @Test
    void aConsentCookieThatRefusesIsNoConsent() {
        shop.write("full/a.json", "[{\"objectID\": \"1\", \"name\": \"Lamp\"}]");
        shop.pipelines("""
                shop:
                  source: {type: feed, snapshots: full}
                  storefront: {search-key: %s, insights: {consent-cookie: statistics}}
                """.formatted(LocalAlgolia.SEARCH_KEY)).sync();
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            front.config("");
            shopper.open(front.url());
            for (String answer : List.of("deny", "Declined", "%22rejected%22", "false", "allow")) {
                shopper.run("document.cookie = 'statistics=' + arguments[0]", answer);
                String cookies =
                        shopper.open(front.url()).run("return document.cookie").toString();
                assertThat(cookies.contains("_ALGOLIA")).as(answer).isEqualTo(answer.equals("allow"));
            }
        }
    }
}
