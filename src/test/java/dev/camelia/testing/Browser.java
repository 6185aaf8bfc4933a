package dev.camelia.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Debian's Chromium without a window. It can reach this machine and nothing else. */
public final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ChromeDriver driver;

    public Browser() {
        ServerPrograms programs = ServerPrograms.get(
                "chromium", "chromium chromium-common chromium-driver fonts-dejavu-core", "chromium", "chromedriver");
        Path launcher = programs.path("chromium");
        // Debian's launcher is a script that knows only the installed place.
        Path program = launcher.resolveSibling("../lib/chromium/chromium").normalize();
        ChromeOptions options = new ChromeOptions()
                .setBinary((Files.exists(program) ? program : launcher).toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--window-size=1280,900",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        // The sandbox refuses root, and an unpacked copy lacks its setuid helper.
        if (System.getProperty("user.name").equals("root") || !Files.exists(program.resolveSibling("chrome-sandbox"))) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(programs.path("chromedriver").toFile())
                        .withEnvironment(programs.command(List.of()).environment())
                        .build(),
                options);
    }

    public ChromeDriver driver() {
        return driver;
    }

    public Browser open(URI address) {
        driver.get(address.toString());
        return this;
    }

    /** Waits for the element, and tries again if the page replaces it meanwhile. */
    public Browser click(By element) {
        eventually(() -> driver.findElement(element).click());
        return this;
    }

    /** Clicks the button or link with this text. */
    public Browser press(String label) {
        return click(By.xpath("//*[self::a or self::button][normalize-space()='" + label + "']"));
    }

    public Browser type(String field, CharSequence... keys) {
        eventually(() -> {
            WebElement input = driver.findElement(By.name(field));
            input.clear();
            input.sendKeys(keys);
        });
        return this;
    }

    /** Waits until the page shows all of these, without loading it again. */
    public Browser shows(String... texts) {
        eventually(() ->
                assertThat(driver.findElement(By.tagName("body")).getText()).contains(texts));
        return this;
    }

    private static void eventually(Runnable step) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(step::run);
    }

    @Override
    public void close() {
        driver.quit();
    }
}
