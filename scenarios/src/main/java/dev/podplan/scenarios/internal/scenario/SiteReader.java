package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Limits;
import dev.podplan.engine.internal.scenario.Progress;
import dev.podplan.engine.internal.scenario.Reliability;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.catalog.Defaults;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.input.Amounts;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.prices.Regions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a scenario in which each searched list has been narrowed to one value. */
final class SiteReader {
    private static final int FORMAT = 1;

    private static final int MOST_RUNS = 10_000_000;

    private final ScenarioSource source;
    private final PriceBook book;
    private final Instant now;
    private final String label;
    private final SiteReading.Scope scope;
    private final Rebinding rebound;
    private final Money feesPaid;
    private final Section root;
    private String instanceName = "";
    private QuotedTypes quotedTypes = QuotedTypes.NONE;

    /** In {@code site}, each searched list of the source is narrowed to one value. */
    SiteReader(ScenarioSource source, Node site, PriceBook book, Instant now, String label, SiteReading.Scope scope) {
        this.source = source;
        this.book = book;
        this.now = now;
        this.label = label;
        this.scope = scope;
        Problems problems = new Problems();
        Origins origins = new Origins(source.document(), problems);
        this.rebound =
                new Rebinding(new Revisions(source, origins), origins, ScenarioTree.remove(site, "origins"), problems);
        rebound.dropStaleValues();
        CarriedMeasurements.mark(rebound, source);
        this.feesPaid = CarriedPurchase.carry(rebound);
        this.root = Section.root(rebound.document(), problems);
        Stream.of("origins", Origins.WRITTEN_BY).forEach(root::node);
        root.section(Setting.SET_ASIDE).node("purchase");
    }

    Section root() {
        return root;
    }

    /** Known after {@link #read}, even where the site cannot be used, as {@link #quotedTypes} are. */
    String instanceName() {
        return instanceName;
    }

    QuotedTypes quotedTypes() {
        return quotedTypes;
    }

    /** A scenario of this one site; empty where there are problems. */
    Optional<Scenario> read() {
        Defaults general = Defaults.general();
        root.optional(
                "version",
                Words.TEXT.where(
                        text -> text.matches(FORMAT + "(\\.0)?"),
                        "is not a version that this podplan reads. It reads version " + FORMAT
                                + "; a later one needs a newer podplan."));
        Optional<String> name =
                root.optional("name", Words.TEXT.where(text -> text.length() <= 200, "is longer than 200 characters."));
        root.optional("purpose", Words.TEXT.where(text -> text.length() <= 200, "is longer than 200 characters."));
        root.optional("requester", Words.TEXT.where(text -> text.length() <= 100, "is longer than 100 characters."));
        ZoneId zone = root.value("timezone", Dates.ZONE, general.get("timezone"));
        Instant start = root.value(
                "start",
                Dates.instant(zone),
                new Default(now.toString(), Origin.DEFAULT, LocalDate.ofInstant(now, ZoneOffset.UTC), "now"));
        ProgressReader progress = new ProgressReader(root, zone, start, now);
        Limits limits = limits(zone, start, progress.moment());
        long seed = root.value("seed", SiteReader::seed, general.get("seed"));
        int runs = root.value("runs", Quantities.integer(1, MOST_RUNS), general.get("runs"));

        Section cluster = root.section("cluster");
        PlatformSpec platform = cluster.value("platform", PlatformSpec.byName(), general.get("cluster.platform"));
        SiteReading reading = new SiteReading(root, source.files(), platform, zone, progress.moment(), scope, rebound);
        String region = region(platform);
        Instance instance = ClusterReader.instance(reading);
        PricesReader prices = new PricesReader(reading, book, region, instance);
        PurchaseOptions purchaseOptions = new PurchaseReader(reading, prices, progress.underWay())
                .read(instance, limits.confidence(), progress.reservation(reading));
        noteTypes(cluster, instance, QuotedTypes.of(purchaseOptions, platform.platform(), instance), reading);
        Cluster nodes = ClusterReader.read(reading, purchaseOptions);
        Reliability reliability = new ReliabilityReader(reading).read(nodes, purchaseOptions);
        Optional<StorageReader.Read> storage = StorageReader.read(reading)
                .map(read -> AwsLimits.storageAsSold(reading, read, region, instance, purchaseOptions));
        AwsLimits.checkVolume(reading, nodes);
        Map<String, Section> sections = JobsReader.sections(root, source.jobNames());
        ProgrammeReader programme = new ProgrammeReader(reading, sections, start);
        List<Job> jobs = new JobsReader(
                        reading,
                        instance,
                        nodes,
                        storage.isPresent(),
                        reliability.policy().recovery())
                .read(sections, programme, progress.begun(programme));
        ReliabilityReader.checkJobs(reading, reliability, jobs);
        if (QuotedTypes.searched(source) && cluster.has("instance")) {
            QuotedTypes.withoutSpeed(jobs, instance).ifPresent(reason -> root.reject("jobs", reason));
        }

        Prices rates = prices.read(nodes, storage, purchaseOptions);
        Accounting accounting = AccountingReader.read(reading);
        ProgressReader.Left left = progress.left(jobs, programme);
        Optional<Progress> soFar =
                progress.progress(Fee.of(feesPaid, rates, accounting).taxed(), reading);
        root.rejectUnknownKeys();
        if (!root.problems().list().isEmpty()) {
            return Optional.empty();
        }

        Site site = new Site(
                label,
                platform.platform(),
                region,
                instance,
                left.jobs(),
                left.programme(),
                nodes,
                storage.map(StorageReader.Read::storage),
                reliability.with(reading.assumptions()),
                purchaseOptions,
                rates,
                rebound.origins().restore(root.settings()),
                List.of(),
                prices.warnings(rates));
        Scenario scenario = new Scenario(
                name.orElseGet(() -> Titles.of(site)),
                zone,
                progress.moment(),
                limits,
                seed,
                runs,
                List.of(site),
                List.of(),
                accounting,
                soFar);
        new Plausibility(reading, site, book).check(scenario, now);
        return Optional.of(scenario.withEachSite(only -> only.warnedOf(reading.warnings())));
    }

    private void noteTypes(Section cluster, Instance instance, QuotedTypes quoted, SiteReading reading) {
        instanceName = instance.name();
        quotedTypes = quoted;
        if (!QuotedTypes.searched(source)) {
            quoted.hint(source).ifPresent(hint -> reading.warn(hint.code(), hint.message()));
        } else if (cluster.has("instance")) {
            cluster.record(
                    "instance", instance.name(), Origin.QUOTED, null, "an offering or an owned reservation holds it");
        }
    }

    private Limits limits(ZoneId zone, Instant start, Instant moment) {
        Amounts amounts = AccountingReader.amounts(rebound.document());
        Parser<Instant> deadline = Dates.deadline(zone, start);
        return new Limits(
                root.optional(
                        "deadline",
                        deadline.where(
                                moment::isBefore,
                                "is not after the start, " + Format.utc(moment) + ". Move one of them.")),
                root.optional("budget", amounts.total().where(budget -> budget.usd() > 0, "must be more than $0.")),
                root.value(
                        "confidence",
                        Quantities.SHARE.where(share -> share > 0, "must be more than 0%."),
                        Defaults.general().get("confidence")),
                root.value(
                        "tolerance",
                        Quantities.SHARE.where(share -> share <= 0.5, "must be at most 50%. Write it like 1%."),
                        Defaults.general().get("tolerance")));
    }

    private String region(PlatformSpec platform) {
        Default usual = platform.defaults().get("region");
        if (!platform.aws()
                && scope.severalPlaces()
                && root.optional("region", Words.TEXT)
                        .filter(Regions.known()::contains)
                        .isPresent()) {
            // In a search across clouds, the AWS regions listed are not this cloud's.
            root.record("region", usual.value(), usual.origin(), usual.asOf(), usual.source());
            return usual.value();
        }
        return root.value("region", platform.aws() ? Regions.REGION : Words.TEXT, usual);
    }

    private static long seed(String text) {
        try {
            return Long.parseLong(text.strip());
        } catch (NumberFormatException e) {
            return Quantities.count(0, Integer.MAX_VALUE).parse(text);
        }
    }
}
