package dev.podplan.benchmarks.internal.fuzz;

import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.CsvFiles;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;

/** Feeds the input parsers arbitrary text. Any failure other than a refusal with a message is a finding. */
public final class InputFuzzer {
    private static final List<Parser<Double>> AMOUNTS = List.of(
            Quantities.NUMBER,
            Quantities.SHARE,
            Quantities.SECONDS,
            Quantities.MONEY.map(Money::usd),
            Quantities.SIZE.map(DataSize::bytes),
            Quantities.BANDWIDTH.map(Bandwidth::bytesPerSecond));

    private InputFuzzer() {}

    /** The first byte picks the parser. */
    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0) {
            return;
        }
        String text = new String(input, 1, input.length - 1, StandardCharsets.UTF_8);
        try {
            switch (input[0] & 7) {
                case 0, 1 -> read(Section.root(Documents.parse(text, "fuzz"), new Problems()));
                case 2 -> Documents.json(text, "fuzz");
                case 3 -> CsvFiles.rows(text, "fuzz", "id", new Problems()).forEach(InputFuzzer::read);
                case 4 -> Dates.endOf(ZoneOffset.UTC).parse(text);
                case 5 -> Dates.ZONE.parse(text);
                default -> amount(AMOUNTS.get(Math.floorMod(input[0] >> 3, AMOUNTS.size())), text);
            }
        } catch (BadInputException | BadValueException refusal) {
            // The right answer to most inputs.
        }
    }

    private static void read(Section section) {
        section.choice("a", Quantities.integer(0, 9999), Comparator.naturalOrder());
        section.sections("id").forEach(item -> item.list("a", Words.BOOLEAN));
        section.rejectUnknownKeys();
        section.problems().throwIfAny();
    }

    private static void amount(Parser<Double> parser, String text) {
        Uncertain value = Quantities.uncertain(parser).parse(text);
        if (!(value.p10() >= 0 && value.p10() <= value.p90() && Double.isFinite(value.p90()))) {
            throw new IllegalStateException(text + " was read as " + value);
        }
    }
}
