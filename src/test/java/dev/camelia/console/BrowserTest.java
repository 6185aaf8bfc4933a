package dev.camelia.console;

import static dev.camelia.console.Bikes.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.app.Service;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Browser;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The console and Hawtio as people use them. */
class BrowserTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>Bold</b>";

    @AutoClose
    static final Browser BROWSER = new Browser();

    @AutoClose
    final Algolia algolia = Algolia.start();

    @AutoClose
    Service service;

    Shop shop;

    @BeforeEach
    void signIn(@TempDir Path folder) throws IOException {
        shop = new Shop(folder, algolia).pipelines(Bikes.PIPELINE);
        shop.write(
                "full/1.json",
                Bikes.catalog(
                        100,
                        5,
                        Json.object()
                                .put("objectID", "<i>X</i>")
                                .put("name", MARKUP)
                                .put("<u>key</u>", 1)
                                .toString()));
        service = shop.serve();
        Path password = shop.path("state/console-password");
        assertThat(java.nio.file.attribute.PosixFilePermissions.toString(Files.getPosixFilePermissions(password)))
                .isEqualTo("rw-------");
        BROWSER.open(service.url())
                .type("username", "admin")
                .type("password", "wrong", Keys.ENTER)
                .shows("do not match")
                .type("username", "admin")
                .type("password", Files.readString(password).strip(), Keys.ENTER)
                .shows("Search is up to date", "101");
    }

    @AfterEach
    void leave() {
        BROWSER.open(URI.create("about:blank"));
    }

    @Test
    void looksProductsUpAndApprovesAHeldDeletion() {
        BROWSER.press("Products")
                .type("id", " B7 ", Keys.ENTER)
                .shows("Bike 7", "in search", "up to date in Algolia", "Last changed by", "1.json");
        BROWSER.type("id", "nothing", Keys.ENTER).shows("not indexed", "the feed does not have it");
        BROWSER.type("id", "<i>X</i>", Keys.ENTER).shows(MARKUP, "<u>key</u>");
        assertThat(BROWSER.driver().findElements(By.cssSelector("main :is(img, b, i, u)")))
                .isEmpty();

        BROWSER.press("Held").shows("Nothing is held");
        shop.write("full/2.json", Bikes.catalog(40, 5));
        BROWSER.shows("removals await approval")
                .press("Review for approval")
                .shows("61 in", "would be deleted", "B41", "B100", "<i>X</i>");
        assertThat(algolia.records("bikes")).hasSize(101);
        BROWSER.press("Approve").shows("Nothing is held");
        soon().until(() -> algolia.records("bikes").size() == 40);
        BROWSER.press("Actions").shows("Approve (2.json", "admin");

        service.close();
        BROWSER.shows("this page is out of date");
    }

    @Test
    void aRouteStoppedInHawtioPausesItsPipelineAndLosesNothing() {
        throwSwitch("Stop");
        soon().until(() -> shop.run("status").out().contains("bikes: paused"));
        shop.write("full/2.json", Bikes.catalog(101, 6));
        BROWSER.open(service.url()).shows("bikes is paused", "Stopped in Hawtio: bikes.send.changes");
        soon().until(() -> shop.run("status", "--json")
                        .json()
                        .at("/pipelines/bikes/backlog")
                        .asInt()
                > 100);
        assertThat(algolia.records("bikes").get("B1").path("price").asInt()).isEqualTo(5);

        throwSwitch("Start");
        soon().until(() -> algolia.records("bikes").values().stream()
                .allMatch(bike -> bike.path("price").asInt() == 6));
        BROWSER.open(service.url())
                .shows("Search is up to date")
                .press("Actions")
                .shows("Stop route bikes.send.changes", "Start route bikes.send.changes");
    }

    private void throwSwitch(String label) {
        BROWSER.press("Routes")
                .shows("Route Diagram", "bikes.poll.snapshots")
                .press("Routes")
                .click(By.xpath("//tr[contains(., 'bikes.send.changes')]//input"))
                .click(By.xpath("//button[normalize-space()='" + label + "' and not(@disabled)]"));
        soon().until(() -> service.bean(CamelContext.class)
                        .getRouteController()
                        .getRouteStatus("bikes.send.changes")
                        .isStarted()
                == label.equals("Start"));
    }
}
