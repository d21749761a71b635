package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values as people type them, through whole commands. */
class TypedValuesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cluster.schedule={hours: Mon-Fri 9-5, nodes: 0}     | cluster.schedule={hours: Mon-Fri 09:00-17:00, nodes: 0}",
                "cluster.schedule={hours: Mon-Fri 9am-5pm, nodes: 0} | cluster.schedule={hours: Mon-Fri 09:00-17:00, nodes: 0}",
                "cluster.setup_time=2 months                         | cluster.setup_time=1460h"
            })
    void costsWhatThePlainSpellingCosts(String typed, String plain) {
        assertThat(simulate(typed).number("cost_usd.mean"))
                .isEqualTo(simulate(plain).number("cost_usd.mean"));
    }

    @Test
    void aTimeKeepsItsZone() {
        assertThat(simulate("timezone=PST", "start=2027-01-11 9am JST").text("start"))
                .startsWith("2027-01-11T00:00");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "deadline=2M             | 2min or 2 months",
                "timezone=IST            | Asia/Kolkata",
                "budget=$500/hr          | a total belongs here",
                "cluster.nodes=512,1,152 | 1152 or [1, 152]",
                "cluster.nodes=8-16      | 8..16"
            })
    void saysWhatToWriteInstead(String typed, String fix) {
        assertRefused(simulate(typed), typed.substring(0, typed.indexOf('=')), fix);
    }

    @Test
    void aSweepKeepsThousandsTogether() {
        Run run = Scenarios.json(folder, "sweep", Scenarios.PLAIN, "--vary=jobs.train.steps=720,1,080");
        // 720 and 1,080 steps of 10 s take 2 and 3 hours, at $40 an hour.
        assertThat(run.each("points", "cost_usd.mean")).map(Double::valueOf).containsExactly(80.0, 120.0);
    }

    @Test
    void namesAFullWidthSpace() {
        Run run = Scenarios.json(folder, "simulate", Scenarios.PLAIN.replace("    steps", "\u3000\u3000steps"));
        assertRefused(run, "scenario.yaml:5", "full-width space", "ordinary spaces");
    }

    @Test
    void namesAWorkbook() throws IOException {
        Path workbook = folder.resolve("steps.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(workbook))) {
            zip.putNextEntry(new ZipEntry("[Content_Types].xml"));
        }
        assertRefused(Run.of("calibrate", workbook), "steps.xlsx", "Excel workbook", "Save it as CSV");
        assertRefused(Run.of("prices", "update", "--from", workbook), "Excel workbook");
    }

    private Run simulate(String... settings) {
        return Scenarios.json(folder, "simulate", Scenarios.PLAIN, settings);
    }

    private static void assertRefused(Run run, String... words) {
        assertThat(run.err()).contains(words);
        assertThat(run.code()).isEqualTo(2);
    }
}
