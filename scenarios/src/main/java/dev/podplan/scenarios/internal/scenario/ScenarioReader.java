package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.scenario.Exclusion;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Recovery;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.catalog.StorageSpec;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.PriceBook;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a scenario as written into a validated one, or reports all that is wrong with it. */
public final class ScenarioReader {
    private static final int MOST_SITES = 500;

    private final PriceBook prices;
    private final Instant now;

    /** The keys that are searched only when they list several values; each combination is a site. */
    private record Axis(String block, String key, Parser<?> parser) {
        String path() {
            return block.isEmpty() ? key : block + "." + key;
        }
    }

    private record Variant(Node document, List<String> chosen) {}

    /** {@code now} is the start of a scenario that states none. */
    public ScenarioReader(PriceBook prices, Instant now) {
        this.prices = prices;
        this.now = now.truncatedTo(ChronoUnit.MINUTES);
    }

    public Scenario read(ScenarioSource source) {
        return read(source, true);
    }

    /** For questions about speed alone: what prices, storage and checkpoints lack is no problem. */
    public Scenario readJobs(ScenarioSource source) {
        return read(source, false);
    }

    /** Every key that a scenario may have, with {@code *} for the items of a list. */
    public Set<String> knownKeys(ScenarioSource source) {
        SiteReader reader =
                new SiteReader(source, source.document(), prices, now, "", new SiteReading.Scope(true, false));
        reader.read();
        Set<String> names = new HashSet<>(source.jobNames());
        return reader.root().knownKeys().stream()
                .map(path -> path.stream()
                        .map(step -> names.contains(step) || step.matches("\\d+") ? "*" : step)
                        .collect(Collectors.joining(".")))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Scenario read(ScenarioSource source, boolean priced) {
        Problems listProblems = new Problems();
        List<Variant> variants = variants(source, listProblems);
        SiteReading.Scope scope = new SiteReading.Scope(
                priced,
                variants.stream()
                                .map(variant -> variant.chosen().subList(0, 3))
                                .distinct()
                                .count()
                        > 1);
        List<Map<String, String>> withoutEffect = new ArrayList<>();
        List<Scenario> usable = new ArrayList<>();
        List<Exclusion> unusable = new ArrayList<>();
        Set<Problem> everywhere = new LinkedHashSet<>();
        Problems anywhere = new Problems();
        for (Variant variant : variants) {
            String label =
                    variant.chosen().stream().filter(word -> !word.isEmpty()).collect(Collectors.joining(", "));
            SiteReader reader = new SiteReader(source, variant.document(), prices, now, label, scope);
            reader.read().ifPresent(usable::add);
            withoutEffect.add(reader.root().keysWithoutEffect());
            List<Problem> problems = reader.root().problems().list();
            // A missing price follows from most other problems, so it is the last reason to give.
            problems.stream()
                    .min(Comparator.comparing(problem -> problem.key().startsWith("prices")))
                    .ifPresent(first -> unusable.add(new Exclusion(
                            label,
                            first.key(),
                            first.key() + (first.message().startsWith("is ") ? " " : ": ") + first.message())));
            anywhere.addAll(problems);
            if (variant.equals(variants.get(0))) {
                everywhere.addAll(problems);
            }
            everywhere.retainAll(problems);
        }
        if (usable.isEmpty()) {
            listProblems.addAll(everywhere.isEmpty() ? anywhere.list() : List.copyOf(everywhere));
        }
        listProblems.throwIfAny();
        Scenario first = usable.get(0);
        return new Scenario(
                first.name(),
                first.timezone(),
                first.start(),
                first.limits(),
                first.seed(),
                first.runs(),
                usable.stream()
                        .map(one -> one.sites().get(0).warnedOf(ignoredEverywhere(withoutEffect)))
                        .toList(),
                unusable,
                first.accounting(),
                first.progress());
    }

    /** A key that any site uses has an effect. Those with one reason share a warning. */
    private static List<Warning> ignoredEverywhere(List<Map<String, String>> bySite) {
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        bySite.get(0).forEach((key, reason) -> {
            if (bySite.stream().allMatch(site -> site.containsKey(key))) {
                byReason.computeIfAbsent(reason, unused -> new ArrayList<>()).add(key);
            }
        });
        return byReason.entrySet().stream()
                .map(keys -> new Warning(
                        "keys-ignored",
                        "No effect, since " + keys.getKey() + ": " + String.join(", ", keys.getValue()) + "."))
                .toList();
    }

    private static List<Variant> variants(ScenarioSource source, Problems problems) {
        List<Axis> axes = List.of(
                new Axis("cluster", "platform", PlatformSpec.byName()),
                new Axis("cluster", "instance", text -> Instances.byName().parse(text)),
                new Axis("", "region", Words.TEXT),
                new Axis("storage", "type", text -> StorageSpec.byName().parse(text)),
                new Axis("storage", "efa", Words.BOOLEAN),
                new Axis("failures", "recovery", Words.oneOf(Recovery.class)),
                new Axis("failures", "resume", Words.oneOf(ReliabilityReader.Resume.class)));
        Section root = Section.root(source.document(), problems);
        List<Variant> variants = List.of(new Variant(source.document(), List.of()));
        for (Axis axis : axes) {
            List<String> values = listed(root, axis);
            if ((long) variants.size() * values.size() > MOST_SITES) {
                throw new BadInputException(
                        source.locate(axis.path()),
                        axis.path(),
                        "makes more than the limit of " + MOST_SITES
                                + " combinations of platform, instance, region and storage. List fewer.");
            }
            variants = variants.stream()
                    .flatMap(variant -> (values.isEmpty() ? Stream.of("") : values.stream())
                            .map(value -> new Variant(
                                    value.isEmpty()
                                            ? variant.document()
                                            : ScenarioTree.put(
                                                    variant.document(),
                                                    axis.path(),
                                                    new Node.Scalar(value, source.locate(axis.path()))),
                                    Stream.concat(
                                                    variant.chosen().stream(),
                                                    Stream.of(values.size() < 2 ? "" : label(axis, value)))
                                            .toList())))
                    .toList();
        }
        return variants;
    }

    /** The key's valid values where it is a list; none where it is one value, which the site's reader then judges. */
    private static List<String> listed(Section root, Axis axis) {
        if (!axis.block().isEmpty() && !(root.node(axis.block()).orElse(null) instanceof Node.Mapping)) {
            return List.of();
        }
        Section block = axis.block().isEmpty() ? root : root.section(axis.block());
        Node node = block.node(axis.key()).orElse(null);
        if (!(node instanceof Node.Sequence
                || (node instanceof Node.Scalar scalar && scalar.text().contains(",")))) {
            return List.of();
        }
        List<String> values = block.list(axis.key(), text -> {
            axis.parser().parse(text);
            if (text.contains(",") || text.isBlank()) {
                throw new BadValueException("is not one name.");
            }
            return text.strip();
        });
        if (values.isEmpty()) {
            root.problems().throwIfAny();
        }
        return values;
    }

    private static String label(Axis axis, String value) {
        return axis.block().equals("failures") || axis.key().equals("efa") ? axis.key() + " " + value : value;
    }
}
