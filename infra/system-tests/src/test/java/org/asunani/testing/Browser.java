package org.asunani.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.asunani.text.Bundled;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * A headless Chromium that reaches this machine only. Starting one is slow, so share it within a
 * test class, and {@link #reset} it between tests.
 *
 * <p>The programs are found on PATH, or in {@code ASUNANI_TEST_CHROMIUM} and {@code
 * ASUNANI_TEST_CHROMEDRIVER}. Naming both to Selenium keeps it from downloading anything.
 */
public final class Browser implements AutoCloseable {
  /** A viewport in CSS pixels. */
  public enum Screen {
    PHONE(390, 844, 2),
    /** A small phone, less its browser's bars. */
    SMALL(360, 600, 2),
    DESK(1280, 800, 1),
    /** The narrowest at which the console's menu is a line. */
    SMALL_DESK(1024, 768, 1),
    /** The desk at 200% zoom. */
    ZOOMED(640, 400, 2),
    /** The narrowest width at which WCAG asks for no sideways scrolling. */
    NARROW(320, 568, 2),
    /** As narrow, for a picture of a whole screen or sheet. */
    TALL(320, 1300, 2);

    private final int width;
    private final int height;
    private final int scale;

    Screen(int width, int height, int scale) {
      this.width = width;
      this.height = height;
      this.scale = scale;
    }
  }

  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Path SCREENSHOTS = Path.of("target", "screenshots");

  private static final String RUN_AXE =
      """
      return axe.run({preload: false, resultTypes: ["violations"]}).then(result =>
        result.violations
          .filter(rule => ["serious", "critical"].includes(rule.impact))
          .flatMap(rule => rule.nodes.map(n => `${rule.id} at ${n.target}: ${n.failureSummary}`)));
      """;

  private final ChromeDriver driver;

  private Browser(ChromeDriver driver) {
    this.driver = driver;
  }

  /** Starts at desk size, in the light, preferring Japanese. */
  public static Browser start() {
    var options = new ChromeOptions();
    options.setBinary(program("ASUNANI_TEST_CHROMIUM", "chromium", "chromium-browser"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
        "--hide-scrollbars",
        "--accept-lang=ja");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
    }
    options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "SEVERE"));
    options.setScriptTimeout(PATIENCE).setPageLoadTimeout(PATIENCE);
    var service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(program("ASUNANI_TEST_CHROMEDRIVER", "chromedriver"))
            .usingAnyFreePort()
            .withTimeout(PATIENCE)
            .build();
    return new Browser(new ChromeDriver(service, options)).screen(Screen.DESK).dark(false);
  }

  static File program(String setting, String... names) {
    String named = System.getenv(setting);
    if (named != null && !named.isBlank()) {
      return new File(named);
    }
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Arrays.stream(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException("Put " + names[0] + " on PATH, or set " + setting));
  }

  /** For whatever this class does not offer. */
  public ChromeDriver driver() {
    return driver;
  }

  public Browser screen(Screen screen) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width", screen.width,
            "height", screen.height,
            "deviceScaleFactor", screen.scale,
            "mobile", false));
    return this;
  }

  /** Motion is always reduced, so that neither axe nor a screenshot catches a fade halfway. */
  public Browser dark(boolean dark) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of(
            "features",
            List.of(
                Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light"),
                Map.of("name", "prefers-reduced-motion", "value", "reduce"))));
    return this;
  }

  public Browser open(Object url) {
    driver.get(url.toString());
    return this;
  }

  /** Forgets the page, cookies, the current origin's storage and console errors. */
  public Browser reset() {
    if (driver.getCurrentUrl().startsWith("http")) {
      script("localStorage.clear(); sessionStorage.clear()");
    }
    open("about:blank");
    driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    consoleErrors();
    return this;
  }

  /** Waits until something that matches is shown, and returns the first. */
  public WebElement find(String css) {
    var found = new WebElement[1];
    eventually(
        () -> found[0] = assertThat(all(css)).as("shown: %s", css).isNotEmpty().actual().get(0));
    return found[0];
  }

  /** Everything that matches and is shown now. */
  public List<WebElement> all(String css) {
    return driver.findElements(By.cssSelector(css)).stream()
        .filter(WebElement::isDisplayed)
        .toList();
  }

  /** Scrolls first, as a person would: WebDriver alone may leave it under a fixed bar. */
  public void click(String css) {
    eventually(
        () -> {
          WebElement target = find(css);
          script("arguments[0].scrollIntoView({block: 'center'})", target);
          target.click();
        });
  }

  /** Goes to the console's page whose path ends so, opening the menu and a heading if need be. */
  public void chooseFromMenu(String path) {
    String link = "a[href$='" + path + "']";
    find(".menu, .menu-button");
    all(".menu-button:not([open]) summary").forEach(WebElement::click);
    all(".menu details:not([open]):has(" + link + ") summary").forEach(WebElement::click);
    click(".menu " + link);
  }

  /** Replaces what a field holds. */
  public void type(String css, CharSequence... keys) {
    WebElement field = find(css);
    field.clear();
    field.sendKeys(keys);
  }

  /** Waits until something that matches shows this text. */
  public void awaitText(String css, String text) {
    eventually(
        () ->
            assertThat(all(css).stream().map(WebElement::getText))
                .as(css)
                .anySatisfy(shown -> assertThat(shown).contains(text)));
  }

  /** Repeats an assertion until it holds, even while the page is being replaced. */
  public void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(PATIENCE)
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(assertion);
  }

  /** Runs a function body in the page. A promise that it returns is awaited. */
  public Object script(String body, Object... arguments) {
    return driver.executeScript(body, arguments);
  }

  /** Fails on anything that axe rates serious or critical. The page's own CSP stays in force. */
  public void assertAccessible() {
    if (script("return 'axe' in window").equals(false)) {
      driver.executeCdpCommand(
          "Runtime.evaluate", Map.of("expression", Bundled.text("axe.min.js")));
    }
    assertThat(script(RUN_AXE)).as("axe").asInstanceOf(InstanceOfAssertFactories.LIST).isEmpty();
  }

  public void assertNoSidewaysScroll() {
    assertThat(script("const e = document.documentElement; return e.scrollWidth - e.clientWidth"))
        .as("pixels of sideways scroll")
        .isEqualTo(0L);
  }

  /**
   * Script errors and CSP violations since the last call. Chromium also logs every response with an
   * error status; those are left out, since tests ask for them on purpose.
   */
  public List<String> consoleErrors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .filter(
            message ->
                !message.matches("(?s).*(Failed to load resource|A bad HTTP response code).*"))
        .toList();
  }

  /** Like {@link #screenshot}, of the page from top to bottom. */
  public void wholeScreenshot(String name) {
    Object png =
        driver
            .executeCdpCommand(
                "Page.captureScreenshot",
                Map.of(
                    "captureBeyondViewport",
                    true,
                    "clip",
                    script(
                        "return {x: 0, y: 0, width: innerWidth, height: document.documentElement.scrollHeight, scale: 1}")))
            .get("data");
    save(name, Base64.getDecoder().decode(png.toString()));
  }

  /** Saves the viewport as target/screenshots/NAME.png. */
  public Path screenshot(String name) {
    return save(name, driver.getScreenshotAs(OutputType.BYTES));
  }

  private static Path save(String name, byte[] png) {
    try {
      return Files.write(Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), png);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    driver.quit();
  }
}
