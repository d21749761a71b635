package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Credit;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.input.Amounts;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads {@code extras}, {@code credits}, {@code tax} and {@code currency}. */
final class AccountingReader {
    private static final int MOST_CREDITS = 20;
    private static final List<CostLine> COVERABLE = List.copyOf(EnumSet.range(CostLine.ON_DEMAND, CostLine.EXTRAS));

    private AccountingReader() {}

    /** How the document's amounts are to be read. What is wrong with its currency is left for {@link #read} to say. */
    static Amounts amounts(Node document) {
        return new Amounts(currency(Section.root(document, new Problems())));
    }

    static Accounting read(SiteReading reading) {
        Section root = reading.root();
        List<Accounting.Extra> extras = new ArrayList<>();
        for (Section extra : root.sections("extras")) {
            Optional<String> name = extra.required("name", Words.TEXT, "Say what it is for, such as data transfer.");
            extra.required("amount", reading.amounts().total(), "Give it like $1200.")
                    .ifPresent(amount -> name.ifPresent(known -> extras.add(new Accounting.Extra(known, amount))));
        }
        List<Section> credits = root.sections("credits");
        if (credits.size() > MOST_CREDITS) {
            root.reject(
                    "credits", "lists more than the limit of " + MOST_CREDITS + ". Add up those that expire together.");
        }
        return new Accounting(
                extras,
                root.optional("tax", Quantities.SHARE).orElse(0.0),
                credits.stream()
                        .map(credit -> credit(credit, reading))
                        .sorted(Credit.ORDER_OF_USE)
                        .toList(),
                currency(root));
    }

    private static Credit credit(Section block, SiteReading reading) {
        boolean subsidy = block.has("share");
        String name = block.optional("name", Words.TEXT).orElse(subsidy ? "Subsidy" : "Credit");
        Optional<Money> amount = subsidy
                ? block.optional("amount", reading.amounts().total())
                : block.required(
                        "amount", reading.amounts().total(), "Give it like $100k, or give a subsidy as share: 50%.");
        Optional<Instant> expires = block.optional("expires", Dates.deadline(reading.zone(), reading.start()));
        if (expires.filter(date -> !date.isAfter(reading.start())).isPresent()) {
            reading.warn("credit-expired", name + " expires before the run starts, so it pays for nothing.");
        }
        List<CostLine> covers = block.list("covers", Words.oneOf(COVERABLE, CostLine::key));
        return new Credit(
                name,
                amount,
                block.optional("share", Quantities.SHARE).orElse(1.0),
                subsidy,
                expires,
                covers.isEmpty()
                        ? COVERABLE.stream()
                                .filter(line -> subsidy || line.isCloudCharge())
                                .collect(Collectors.toUnmodifiableSet())
                        : Set.copyOf(covers));
    }

    private static Optional<Accounting.Currency> currency(Section root) {
        if (!root.has("currency")) {
            return Optional.empty();
        }
        Section block = root.section("currency");
        Optional<String> code = block.required(
                "code",
                Words.TEXT.where(
                        text -> text.matches("[A-Za-z]{3}"), "is not a currency code. Write three letters, like JPY."),
                "Write currency: {code: JPY, per_usd: 150}.");
        return block.required(
                        "per_usd",
                        Quantities.uncertain(Quantities.NUMBER.where(rate -> rate > 0, "must be more than 0.")),
                        "Give the exchange rate, or a range like 140..165; podplan has none of its own.")
                .flatMap(rate -> code.map(known -> Accounting.Currency.of(known.toUpperCase(Locale.ROOT), rate)));
    }
}
