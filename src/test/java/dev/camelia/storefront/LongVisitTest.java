package dev.camelia.storefront;

import static dev.camelia.storefront.Shopper.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.app.Service;
import dev.camelia.demo.DemoShop;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.local.LocalOptions;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Browser;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A signed-in customer in Chromium, who stays for days and strays from the results. */
class LongVisitTest {
    @AutoClose
    static Browser browser;

    @TempDir
    Path folder;

    final TestClock clock = new TestClock(Instant.now());

    @AutoClose
    final Algolia algolia = Algolia.start(LocalOptions.defaults().withClock(clock));

    final Shopper shopper = new Shopper(browser);

    @BeforeAll
    static void openBrowser() {
        browser = new Browser();
    }

    private void waitHours(int hours) {
        clock.advance(Duration.ofHours(hours));
        shopper.run("const now = Date.now, later = arguments[0] * 3600000; Date.now = () => now() + later", hours);
    }

    @Test
    void renewsItsKeyForAsLongAsTheShopVouchesForTheGroup() {
        Shop shop = new Shop(folder, algolia);
        shop.write("full/a.json", """
                [{"objectID": "1", "name": "Lamp", "brand": "Ash", "room": "Hall", "price": {"guest": 50, "trade": 30}},
                 {"objectID": "2", "name": "Desk", "brand": "Oak", "room": "Study", "price": {"guest": 90, "trade": 70}}]""");
        shop.pipelines("""
                shop:
                  source: {type: feed, snapshots: full}
                  settings: {attributesForFaceting: [brand, room, price]}
                  storefront:
                    search-key: %s
                    signing-secret: %s
                    groups: [guest, trade]
                    fields: {price: "price.{group}"}
                """.formatted(LocalAlgolia.SEARCH_KEY, Front.SECRET)).sync();
        try (Service service = shop.clock(clock).serve()) {
            Front front = Front.of(service, "shop");
            front.config("");
            shopper.open(URI.create(
                    front.url() + "?" + Front.signed("trade", clock.instant().plus(Duration.ofHours(40)))));

            waitHours(30);
            shopper.click(".cm-facet label", "Ash");
            eventually(() -> assertThat(shopper.prices()).singleElement().matches(price -> price.intValue() == 30));
            assertThat(shopper.texts("[data-attribute=brand] label")).containsExactly("Ash1", "Oak1");
            assertThat(shopper.texts("[data-attribute=room] label")).containsExactly("Hall1");

            waitHours(11);
            shopper.click(".cm-facet label", "Oak");
            browser.shows("Your session has ended");

            shopper.run(
                    "Object.assign(document.querySelector('script').dataset, Object.fromEntries(new URLSearchParams(arguments[0])))",
                    Front.signed("trade", clock.instant().plus(Duration.ofHours(1))));
            shopper.search("desk");
            eventually(() -> assertThat(shopper.titles()).containsExactly("Desk"));
        }
    }

    @Test
    void followsSuggestionsAndRelatedProductsAndKeepsTheGroupInAnotherStore() {
        DemoShop demo = DemoShop.create(folder, Clock.systemUTC());
        algolia.save("queries_en_US", "{\"objectID\": \"a\", \"query\": \"trekking tent\"}");
        algolia.save("guides", "{\"objectID\": \"pitch\", \"heading\": \"Pitching a tent\"}");
        Shop shop = new Shop(folder, algolia);
        shop.pipelines("shop:\n"
                        + (demo.pipelineYaml()
                                        + DemoShop.storefrontYaml(LocalAlgolia.SEARCH_KEY)
                                        + """
                          signing-secret: %s
                          groups: [guest, trade]
                          sections:
                            - {index: "queries_{store}", label: Suggestions}
                            - {index: guides, label: Guides, title: heading, link: "%s/guides/{objectID}"}
                        """.formatted(Front.SECRET, algolia.url()))
                                .indent(2))
                .sync();
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            front.config("");
            shopper.open(URI.create(
                    front.url() + "?" + Front.signed("trade", Instant.now().plusSeconds(3600))));

            shopper.type(".aa-Input", "tent");
            eventually(() -> assertThat(shopper.texts(".aa-Panel h3")).contains("Suggestions", "Guides", "Products"));
            assertThat(shopper.texts(".aa-Item")).containsOnlyOnce("Choosing a tent");
            shopper.look("sections");
            shopper.click(".aa-Item", "trekking tent");
            browser.shows("for “trekking tent”");

            String opened = shopper.list("return [document.querySelector('.cm-result').dataset.objectId]")
                    .get(0);
            shopper.click(".cm-card", "Trekking Tent");
            eventually(() -> assertThat(shopper.texts(".cm-shelf .cm-title"))
                    .hasSize(4)
                    .anyMatch(title -> title.contains("Tent")));
            assertThat(
                            shopper.list(
                                    "return [...document.querySelectorAll('.cm-shelf .cm-result')].map(e => e.dataset.objectId)"))
                    .noneMatch(id -> id.startsWith(opened.replaceFirst("-.*", "-")));
            shopper.look("related");
            browser.press("×");

            shopper.click("#cm-switches option", "français");
            eventually(() -> assertThat(shopper.run(
                            "return window.camelia?.then(({config}) => config.store + ' ' + config.priceGroup)"))
                    .isEqualTo("fr_FR trade"));

            // This store has no index of suggestions yet.
            shopper.type(".aa-Input", "pitching").click(".aa-Item", "Pitching a tent");
            eventually(() -> assertThat(browser.driver().getCurrentUrl()).endsWith("/guides/pitch"));
        }
    }
}
