package dev.camelia.storefront;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.camelia.testing.Browser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;

/** A visitor of the search page. With {@code -Dcamelia.screenshots=<folder>} it keeps pictures. */
record Shopper(Browser browser) {
    static void eventually(Runnable check) {
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(check::run);
    }

    /** Opens a page, and waits for its results. */
    Shopper open(URI address) {
        browser.open(address).shows(" result");
        return this;
    }

    Shopper type(String selector, String text) {
        eventually(() ->
                browser.driver().findElement(By.cssSelector(selector)).sendKeys(Keys.chord(Keys.CONTROL, "a"), text));
        return this;
    }

    Shopper search(String words) {
        return type(".aa-Input", words + Keys.ENTER);
    }

    /** Clicks the first such element that has this text in it. */
    Shopper click(String selector, String text) {
        eventually(() -> {
            List<WebElement> found = browser.driver().findElements(By.cssSelector(selector)).stream()
                    .filter(element -> element.getText().contains(text))
                    .limit(1)
                    .toList();
            assertThat(found)
                    .as("%s with %s among %s", selector, text, texts(selector))
                    .isNotEmpty();
            found.get(0).click();
        });
        return this;
    }

    Object run(String script, Object... arguments) {
        return browser.driver().executeScript(script, arguments);
    }

    List<String> list(String script, Object... arguments) {
        return ((List<?>) run(script, arguments)).stream().map(String::valueOf).toList();
    }

    List<String> texts(String selector) {
        return list("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())", selector);
    }

    List<String> ids() {
        return list("return [...document.querySelectorAll('.cm-result')].map(e => e.dataset.objectId)");
    }

    List<String> titles() {
        return texts(".cm-hits .cm-title");
    }

    /** The lowest of each result. */
    List<BigDecimal> prices() {
        return texts(".cm-hits .cm-price b").stream()
                .map(price -> new BigDecimal(price.replace(",", "").replaceFirst("^\\D*([\\d.]+).*", "$1")))
                .toList();
    }

    /** The hosts of all that the page has asked for, but for the records' own pictures. */
    Set<String> hosts() {
        return Set.copyOf(
                list(
                        "return performance.getEntriesByType('resource').filter(e => e.initiatorType != 'img').map(e => new URL(e.name).hostname)"));
    }

    /** Keeps a click from leaving for the shop, which is not there. */
    void stayOnPage() {
        run("addEventListener('click', e => e.target.closest('a.cm-card') && e.preventDefault())");
    }

    /** Takes a picture on a desktop and on a phone, where nothing may reach past the edge. */
    void look(String name) {
        picture(name);
        browser.driver()
                .executeCdpCommand(
                        "Emulation.setDeviceMetricsOverride",
                        Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        eventually(() -> assertThat((Long) run("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(390));
        picture(name + "-phone");
        browser.driver().executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    private void picture(String name) {
        String folder = System.getProperty("camelia.screenshots");
        try {
            if (folder != null) {
                Files.write(Path.of(folder, name + ".png"), browser.driver().getScreenshotAs(OutputType.BYTES));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
