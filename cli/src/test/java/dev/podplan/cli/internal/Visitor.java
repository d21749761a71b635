package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Someone at the served page, with a mouse or with the keyboard alone. */
record Visitor(Browser browser, int width, boolean keyboard) {
    /** How many presses of Tab lead from the focus to an element; negative for Shift-Tab. */
    private static final String TABS_TO = """
            const stops = [...(document.querySelector('dialog[open]') ?? document)
                .querySelectorAll('button, input, select, textarea, summary, [tabindex="0"]')]
                .filter(stop => stop.checkVisibility());
            const focus = document.activeElement, goal = stops.indexOf(arguments[0]);
            if (goal < 0) return null;
            if (stops.includes(focus)) return goal - stops.indexOf(focus);
            const next = stops.filter(stop => focus.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_PRECEDING).length;
            return goal - next + (goal >= next ? 1 : 0);
            """;

    void press(String selector) {
        if (keyboard) {
            tabTo(selector);
            keys().sendKeys(Keys.ENTER).perform();
        } else {
            find(selector).click();
        }
        settle();
    }

    /** Over what the field holds. In a list, typing picks the option that starts so. */
    void type(String selector, String text) {
        begin(selector);
        keys().sendKeys(find(selector).getTagName().equals("input") ? text + Keys.ENTER : text)
                .perform();
        settle();
    }

    /** Goes to a field, and selects its text. */
    void begin(String selector) {
        if (keyboard) {
            tabTo(selector);
        } else {
            find(selector).sendKeys("");
        }
        if (!find(selector).getTagName().equals("select")) {
            keys().keyDown(Keys.CONTROL).sendKeys("a").keyUp(Keys.CONTROL).perform();
        }
    }

    void append(String selector, String text) {
        begin(selector);
        keys().sendKeys(Keys.ARROW_RIGHT, text).perform();
        settle();
    }

    void tabTo(String selector) {
        // The count only saves a round trip for each press. It is the browser that moves the focus.
        for (int tries = 0;
                tries < 5 && !find(selector).equals(browser.driver().switchTo().activeElement());
                tries++) {
            Long presses = (Long) browser.driver().executeScript(TABS_TO, find(selector));
            assertThat(presses).as(selector + " can be reached by Tab").isNotNull();
            String tabs = Keys.TAB.toString().repeat(Math.abs(presses.intValue()));
            (presses > 0
                            ? keys().sendKeys(tabs)
                            : keys().keyDown(Keys.SHIFT).sendKeys(tabs).keyUp(Keys.SHIFT))
                    .perform();
        }
        assertThat(browser.driver().switchTo().activeElement())
                .as(selector + " has the focus")
                .isEqualTo(find(selector));
    }

    /** Until all that was done has been sent and answered. */
    void settle() {
        await(
                "the page to settle",
                () -> Boolean.TRUE.equals(
                        browser.evaluate(
                                "typeof queue === 'object' && !typing.size && queue.then(() => !/typing|working|undefined/.test(document.body.dataset.status))")));
    }

    static void await(String what, BooleanSupplier done) {
        Instant end = Instant.now().plus(Duration.ofMinutes(2));
        while (!done.getAsBoolean()) {
            assertThat(Instant.now()).as("waiting for " + what).isBefore(end);
            LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
        }
    }

    /** Also what is folded away. */
    String text(String selector) {
        return find(selector)
                .getDomProperty("textContent")
                .replaceAll("\\s+", " ")
                .strip();
    }

    String value(String selector) {
        return find(selector).getDomProperty("value");
    }

    WebElement find(String selector) {
        return browser.driver().findElement(By.cssSelector(selector));
    }

    Actions keys() {
        return new Actions(browser.driver(), Duration.ZERO);
    }
}
