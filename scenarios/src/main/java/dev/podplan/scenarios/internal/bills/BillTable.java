package dev.podplan.scenarios.internal.bills;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.CsvDialect;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Words;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A Cost and Usage Report, in its 2.0 or its legacy form, or a FOCUS export. It is read a row at a time. */
final class BillTable {
    /** Each with its names in lower case and without marks, so that lineItem/UsageType is line_item_usage_type. */
    private enum Column {
        COST("lineitemunblendedcost", "billedcost"),
        NET_COST("lineitemnetunblendedcost"),
        FROM("lineitemusagestartdate", "chargeperiodstart"),
        UNTIL("lineitemusageenddate", "chargeperiodend"),
        KIND("lineitemlineitemtype", "chargecategory"),
        SERVICE("lineitemproductcode", "xservicecode", "productservicecode", "servicename"),
        USAGE_TYPE("lineitemusagetype", "xusagetype", "skumeter"),
        REGION("productregioncode", "productregion", "regionid"),
        QUANTITY("lineitemusageamount", "consumedquantity", "pricingquantity"),
        CURRENCY("lineitemcurrencycode", "billingcurrency"),
        RESOURCE("lineitemresourceid", "resourceid"),
        ACCOUNT("lineitemusageaccountid", "subaccountid"),
        OPERATION("lineitemoperation", "xoperation"),
        ZONE("lineitemavailabilityzone", "availabilityzone");

        private final String names;

        Column(String... names) {
            this.names = String.join(",", names);
        }

        int in(List<String> header) {
            List<String> plain = header.stream().map(BillTable::plain).toList();
            return Stream.of(names.split(",", -1))
                    .mapToInt(plain::indexOf)
                    .filter(at -> at >= 0)
                    .findFirst()
                    .orElse(-1);
        }
    }

    private static final List<Column> IDENTITY =
            List.of(Column.RESOURCE, Column.ACCOUNT, Column.OPERATION, Column.ZONE);
    private static final Parser<Instant> TIME = Dates.instant(ZoneOffset.UTC);
    private static final Pattern PROGRAMS_NUMBER =
            Pattern.compile("-?\\d{1,15}+(?:\\.\\d{1,30}+)?+(?:[eE][-+]?\\d{1,2})?+");
    private static final Pattern PERSONS_NUMBER =
            Pattern.compile("([-\u2212(]?)(?:\\$|usd)? ?([-\u2212]?)" + Decimals.WRITTEN + " ?(?:\\$|usd)?\\)?");

    private final Location file;
    private final BillTerms terms;
    private final CsvDialect dialect;
    private final Map<String, Instant> times = new HashMap<>();
    private final int[] places = new int[Column.values().length];
    private final List<ExportPart> parts = new ArrayList<>();
    private List<String> header = List.of();
    private Location place;

    /** Rows of discounts in a table with net costs. They count only if those costs do not hold them already. */
    private final Map<List<Object>, ExportPart.Row> discounts = new LinkedHashMap<>();

    private boolean netted;

    private BillTable(Location file, BillTerms terms, CsvDialect dialect) {
        this.file = file;
        this.place = file;
        this.terms = terms;
        this.dialect = dialect;
    }

    /** Whether the line is the header of such a table, and then in which dialect. */
    static Optional<CsvDialect> dialect(String line) {
        return CsvDialect.of(
                line,
                cells ->
                        Stream.of(Column.COST, Column.NET_COST, Column.FROM).anyMatch(column -> column.in(cells) >= 0));
    }

    /** The reader stands at the header, with so many lines above it. Files that were joined end to end give a part each. */
    static List<ExportPart> read(Reader table, CsvDialect dialect, Location above, BillTerms terms) throws IOException {
        BillTable bill = new BillTable(new Location(above.source(), 0), terms, dialect);
        try (CSVParser parser = dialect.parse(table)) {
            for (CSVRecord row : parser) {
                bill.place = new Location(above.source(), above.line() + (int) parser.getCurrentLineNumber());
                bill.read(row);
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new BadInputException(bill.place, "", "is followed by what is not valid CSV: " + e.getMessage());
            }
            throw e.getCause();
        }
        bill.endPart();
        return bill.parts;
    }

    private void read(CSVRecord row) {
        if (header.isEmpty() || isHeader(row)) {
            beginPart(row.stream().map(String::strip).toList());
            return;
        }
        if (isNote(row)) {
            return;
        }
        if (row.size() <= places[Column.COST.ordinal()]
                || (row.size() > header.size() && !row.get(header.size()).isEmpty())) {
            throw new BadInputException(
                    place,
                    "",
                    "has " + Format.count(row.size(), "cell") + " where the header has " + header.size()
                            + ". If the file was cut off or edited, export it again.");
        }
        Instant from = time(row, Column.FROM);
        Instant until = cell(row, Column.UNTIL).isEmpty() ? from : time(row, Column.UNTIL);
        BigDecimal listed = number(row, Column.COST);
        boolean hasNet = !cell(row, Column.NET_COST).isEmpty();
        if (!hasNet && cell(row, Column.COST).isEmpty()) {
            throw new BadInputException(place, name(Column.COST), "is empty. Write 0 if nothing was charged.");
        }
        BigDecimal cost = hasNet ? number(row, Column.NET_COST) : listed;
        netted |= cost.compareTo(listed) != 0 && listed.signum() > 0;
        long identity = 0;
        for (Column column : IDENTITY) {
            identity = identity * 1_000_003 + cell(row, column).hashCode();
        }
        add(new ExportPart.Row(
                new ExportPart.Names(
                        cell(row, Column.KIND), cell(row, Column.SERVICE), usageType(row), cell(row, Column.REGION)),
                new Period(from, until.isAfter(from) ? until : from.plusSeconds(1)),
                cost,
                terms.perDollar(cell(row, Column.CURRENCY), place, name(Column.CURRENCY)),
                number(row, Column.QUANTITY).doubleValue(),
                identity));
    }

    private String usageType(CSVRecord row) {
        String type = cell(row, Column.USAGE_TYPE);
        return type.isEmpty()
                        && cell(row, Column.KIND).isEmpty()
                        && !name(Column.USAGE_TYPE).isEmpty()
                ? ExportPart.NO_USAGE_TYPE
                : type;
    }

    private void add(ExportPart.Row row) {
        boolean mayBeNetted =
                places[Column.NET_COST.ordinal()] >= 0 && row.names().kind().endsWith("Discount");
        if (mayBeNetted) {
            discounts.merge(
                    List.of(part().item(row.names()), row.period()),
                    row,
                    (sum, more) -> new ExportPart.Row(
                            sum.names(),
                            sum.period(),
                            sum.cost().add(more.cost()),
                            sum.perDollar(),
                            0,
                            sum.identity()));
        } else {
            part().add(row);
        }
    }

    /** An empty row, a total or a remark: it has no dates, and lacks a service or a usage type. */
    private boolean isNote(CSVRecord row) {
        return cell(row, Column.UNTIL).isEmpty()
                && (cell(row, Column.USAGE_TYPE).isEmpty()
                        || cell(row, Column.SERVICE).isEmpty())
                && !cell(row, Column.FROM).matches("\\d.*");
    }

    private boolean isHeader(CSVRecord row) {
        return cell(row, Column.FROM).equals(name(Column.FROM));
    }

    private void beginPart(List<String> names) {
        endPart();
        header = names;
        Stream.of(Column.values()).forEach(column -> places[column.ordinal()] = column.in(names));
        if (places[Column.COST.ordinal()] < 0) {
            places[Column.COST.ordinal()] = places[Column.NET_COST.ordinal()];
        }
        require(Column.COST, "line_item_unblended_cost, or BilledCost");
        require(Column.FROM, "line_item_usage_start_date, or ChargePeriodStart");
        require(Column.UNTIL, "line_item_usage_end_date, or ChargePeriodEnd");
        if (places[Column.SERVICE.ordinal()] < 0) {
            require(Column.USAGE_TYPE, "line_item_usage_type, or x_UsageType or SkuMeter");
        }
        parts.add(new ExportPart(file, String.join(",", names), terms));
    }

    private void endPart() {
        if (!netted) {
            discounts.values().forEach(row -> part().add(row));
        }
        discounts.clear();
        netted = false;
    }

    private void require(Column column, String names) {
        if (places[column.ordinal()] < 0) {
            throw new BadInputException(place, "", "is a bill without the column " + names + ". Add it to the export.");
        }
    }

    private ExportPart part() {
        return parts.get(parts.size() - 1);
    }

    private String name(Column column) {
        return places[column.ordinal()] < 0 ? "" : header.get(places[column.ordinal()]);
    }

    /** FOCUS writes NULL in a cell that has no value. */
    private String cell(CSVRecord row, Column column) {
        int at = places[column.ordinal()];
        String text = at < 0 || at >= row.size() ? "" : row.get(at).strip();
        return text.equalsIgnoreCase("null") ? "" : text;
    }

    private Instant time(CSVRecord row, Column column) {
        if (times.size() > ExportPart.MOST_REMEMBERED) {
            times.clear();
        }
        return times.computeIfAbsent(cell(row, column), text -> parsed(text, column, TIME));
    }

    private BigDecimal number(CSVRecord row, Column column) {
        String text = cell(row, column);
        if (text.isEmpty()) {
            return BigDecimal.ZERO;
        }
        return PROGRAMS_NUMBER.matcher(text).matches() ? new BigDecimal(text) : parsed(text, column, this::written);
    }

    /** As a spreadsheet saves it, such as {@code $1,234.50} or {@code (12,5)}. */
    private BigDecimal written(String text) {
        Matcher parts = PERSONS_NUMBER.matcher(Words.folded(text));
        Decimals.LoneComma comma =
                dialect == CsvDialect.SEMICOLON ? Decimals.LoneComma.DECIMAL : Decimals.LoneComma.AMBIGUOUS;
        return Optional.of(parts)
                .filter(Matcher::matches)
                .flatMap(found -> Decimals.written(found.group(3), comma))
                .map(size -> (parts.group(1) + parts.group(2)).isEmpty() ? size : size.negate())
                .orElseThrow(() -> new BadValueException("is not a number. Write it like 12.5."));
    }

    private <T> T parsed(String text, Column column, Parser<T> parser) {
        return parser.parseAt(place, name(column), text);
    }

    private static String plain(String name) {
        return Words.folded(name).replaceAll("[^a-z]", "");
    }
}
