package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.print.PageSize;
import org.openqa.selenium.print.PrintOptions;

/** Headless Chromium, started once for all tests. Set CHROMIUM and CHROMEDRIVER where they are not on the PATH. */
final class Browser {
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    /** Lists chart text that is cut off, too small to read, or on top of other text. */
    private static final String UNREADABLE = """
            const faults = [];
            for (const svg of document.querySelectorAll('svg')) {
              const frame = svg.getBoundingClientRect();
              if (!frame.width) continue;
              const texts = [...svg.querySelectorAll('text')].map(t => [t.textContent, t.getBoundingClientRect()]);
              texts.forEach(([text, a], i) => {
                if (!a.width) return;
                if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1
                    || a.bottom > frame.bottom + 1) faults.push('cut off: ' + text);
                if (a.height < 11) faults.push('too small: ' + text);
                for (const [other, b] of texts.slice(0, i))
                  if (a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom)
                    faults.push(text + ' covers ' + other);
              });
            }
            return faults;
            """;

    private static Browser shared;

    private final ChromeDriver driver;

    private Browser(File chromium, File chromedriver) {
        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments(
                        "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage")
                .addArguments(
                        "--hide-scrollbars",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options);
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    }

    /** Skips the calling test where there is no browser, except in CI. */
    static Browser open(Path page) {
        return open(page.toUri().toString());
    }

    static synchronized Browser open(String address) {
        if (shared == null) {
            shared = new Browser(program("chromium"), program("chromedriver"));
        }
        shared.driver.get("about:blank");
        shared.log(LogType.BROWSER);
        shared.log(LogType.PERFORMANCE);
        shared.driver.get(address);
        return shared;
    }

    /** No console error, no request, and nothing overflowing or unreadable on a phone or a desktop. */
    Browser assertSound() {
        assertThat(log(LogType.BROWSER)).as("console").isEmpty();
        assertThat(log(LogType.PERFORMANCE))
                .as("requests besides the page itself")
                .filteredOn(
                        event -> event.contains("\"Network.requestWillBeSent\"") && !event.contains("\"url\":\"data:"))
                .hasSize(1);
        return assertReadable();
    }

    /** The same for a page that is served, which may ask its own server and no other. */
    Browser assertSound(String origin) {
        assertThat(log(LogType.BROWSER)).as("console").isEmpty();
        assertThat(log(LogType.PERFORMANCE).stream()
                        .filter(event -> event.contains("\"Network.requestWillBeSent\""))
                        .flatMap(event -> Pattern.compile("\"url\":\"([^\"]+)")
                                .matcher(event)
                                .results())
                        .map(url -> url.group(1)))
                .as("requests")
                .allMatch(url -> url.startsWith(origin + "/") || url.startsWith("data:"));
        return assertReadable();
    }

    ChromeDriver driver() {
        return driver;
    }

    private Browser assertReadable() {
        for (int width : List.of(390, 1280)) {
            resize(width);
            assertThat(evaluate("document.documentElement.scrollWidth"))
                    .as("page width")
                    .isEqualTo((long) width);
            assertThat((List<?>) driver.executeScript(UNREADABLE))
                    .as("chart text at %d px", width)
                    .isEmpty();
        }
        return this;
    }

    /** The sign-off prints on one sheet of A4 and of Letter. */
    Browser assertSignOffFitsOneSheet() {
        assertThat(evaluate("document.querySelectorAll('.sign-off').length"))
                .as("sign-offs")
                .isEqualTo(1L);
        evaluate("document.querySelectorAll('.details').forEach(part => part.hidden = true)");
        assertThat(List.of(sheets(PageSize.ISO_A4), sheets(PageSize.US_LETTER)))
                .as("sheets of A4 and Letter")
                .containsOnly(1L);
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
        assertThat(((Number) evaluate("Math.min(...[...document.querySelectorAll('.sign-off *')]"
                                + ".map(part => parseFloat(getComputedStyle(part).fontSize)))"))
                        .doubleValue())
                .as("the smallest type in pixels, of which 12 are 9 points")
                .isGreaterThanOrEqualTo(12);
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
        evaluate("document.querySelectorAll('.details').forEach(part => part.hidden = false)");
        return this;
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** Saves the whole page under target/screenshots, at both widths and as printed, for a person to look at. */
    Browser screenshots(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        for (int width : List.of(390, 1280)) {
            resize(width);
            Object height = evaluate("document.documentElement.scrollHeight");
            Map<String, Object> clip = Map.of("x", 0, "y", 0, "width", width, "height", height, "scale", 1);
            Object png = driver.executeCdpCommand(
                            "Page.captureScreenshot", Map.of("captureBeyondViewport", true, "clip", clip))
                    .get("data");
            Files.write(
                    folder.resolve(name + "-" + width + ".png"),
                    Base64.getDecoder().decode((String) png));
        }
        Files.write(folder.resolve(name + ".pdf"), print(PageSize.US_LETTER));
        return this;
    }

    private long sheets(PageSize size) {
        return Pattern.compile("/Type /Page\\b")
                .matcher(new String(print(size), StandardCharsets.ISO_8859_1))
                .results()
                .count();
    }

    private byte[] print(PageSize size) {
        PrintOptions options = new PrintOptions();
        options.setPageSize(size);
        options.setShrinkToFit(false);
        return Base64.getDecoder().decode(driver.print(options).getContent());
    }

    void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    private List<String> log(String type) {
        return driver.manage().logs().get(type).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    private static File program(String name) {
        Optional<File> found = Stream.concat(
                        Stream.ofNullable(System.getenv(name.toUpperCase(Locale.ROOT)))
                                .map(File::new),
                        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                                .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
        if (System.getenv("CI") != null) {
            assertThat(found).as(name + " on the PATH").isPresent();
        }
        assumeTrue(found.isPresent(), "needs " + name + " on the PATH");
        return found.orElseThrow();
    }
}
