package dev.podplan.scenarios.internal.bills;

import dev.podplan.engine.internal.billing.Bill;
import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.scenarios.internal.input.CsvDialect;
import dev.podplan.scenarios.internal.input.Location;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gathers bills from any number of files, recognising each by its content. */
public final class Bills {
    /** Enough for a header of some hundred columns, below a title. */
    private static final int HEAD = 1 << 16;

    private final BillTerms terms;
    private final List<ExportPart> parts = new ArrayList<>();
    private final List<Location> continued = new ArrayList<>();
    private boolean lastPageSeen;

    public Bills(BillTerms terms) {
        this.terms = terms;
    }

    /** Reads the text, and says whether it was a bill. If not, the reader is left where it stood. */
    public boolean read(BufferedReader text, Location file) throws IOException {
        String head = peek(text);
        if (CostExplorerReply.looksLikeOne(head)) {
            CostExplorerReply.Pages pages = CostExplorerReply.read(text, file, terms);
            parts.addAll(pages.parts());
            lastPageSeen |= !pages.more();
            if (pages.more()) {
                continued.add(file);
            }
            return true;
        }
        List<String> lines = head.lines().limit(CsvDialect.MAX_TITLE_LINES).toList();
        for (int above = 0; above < lines.size(); above++) {
            Optional<CsvDialect> dialect = BillTable.dialect(lines.get(above));
            if (dialect.isPresent()) {
                for (int skipped = 0; skipped < above; skipped++) {
                    text.readLine();
                }
                parts.addAll(BillTable.read(text, dialect.get(), new Location(file.source(), above), terms));
                return true;
            }
        }
        return false;
    }

    /** Empty where no file was a bill. */
    public Optional<Bill> bill() {
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        List<Warning> warnings = new ArrayList<>();
        if (!lastPageSeen && !continued.isEmpty()) {
            warnings.add(new Warning(
                    "bill-incomplete",
                    continued.get(continued.size() - 1)
                            + " ends with a NextPageToken, so Cost Explorer has more. Give the other pages too."));
        }
        terms.currency()
                .filter(paid -> parts.stream().anyMatch(ExportPart::converted))
                .ifPresent(paid -> warnings.add(new Warning(
                        "bill-converted",
                        "The bill is in " + paid.code() + ", and is converted at the approved plan's rate of "
                                + Format.significant(paid.perDollar(), 5) + " to the dollar.")));
        List<Charge> charges = Overlaps.eachOnce(parts, warnings);
        return Optional.of(new Bill(
                charges,
                Period.union(
                        parts.stream().flatMap(part -> part.covered().stream()).toList()),
                warnings));
    }

    private static String peek(BufferedReader text) throws IOException {
        CharBuffer head = CharBuffer.allocate(HEAD);
        text.mark(HEAD + 1);
        int read = 0;
        while (read >= 0 && head.hasRemaining()) {
            read = text.read(head);
        }
        text.reset();
        return head.flip().toString();
    }
}
