package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads {@code extras}, {@code tax} and {@code currency}. */
final class AccountingReader {
    private AccountingReader() {}

    static Accounting read(Section root) {
        List<Accounting.Extra> extras = new ArrayList<>();
        for (Section extra : root.sections("extras")) {
            Optional<String> name = extra.required("name", Words.TEXT, "Say what it is for, such as data transfer.");
            extra.required("amount", Quantities.MONEY, "Give it in dollars, like $1200.")
                    .ifPresent(amount -> name.ifPresent(known -> extras.add(new Accounting.Extra(known, amount))));
        }
        return new Accounting(
                extras,
                root.optional("tax", Quantities.SHARE).orElse(0.0),
                root.has("currency") ? currency(root.section("currency")) : Optional.empty());
    }

    private static Optional<Accounting.Currency> currency(Section block) {
        Optional<String> code = block.required(
                "code",
                Words.TEXT.where(
                        text -> text.matches("[A-Za-z]{3}"), "is not a currency code. Write three letters, like JPY."),
                "Write currency: {code: JPY, per_usd: 150}.");
        return block.required(
                        "per_usd",
                        Quantities.NUMBER.where(rate -> rate > 0, "must be more than 0."),
                        "Give the exchange rate; podplan has none of its own.")
                .flatMap(rate -> code.map(known -> new Accounting.Currency(known.toUpperCase(Locale.ROOT), rate)));
    }
}
