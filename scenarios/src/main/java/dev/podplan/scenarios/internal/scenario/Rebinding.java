package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fits a scenario's values to one site, before they are read. A value stays with what it was written for: when that has
 * changed since, the value is looked up again, carried over by the model, or refused.
 *
 * <p>Take a plan.yaml for 16 p5 nodes, with {@code --set cluster.instance=p6-b200}. Its prices were written beside p5,
 * so they are taken out and the catalog's are used. Its layout and save interval were chosen for p5, so they are chosen
 * again. Its pilot is marked as measured on p5, so the throughput model scales it. Its reservation keeps its dates, and
 * is priced anew.
 */
final class Rebinding {
    /** The keys by which a block of prices can say for itself what it is about. */
    private static final Map<Subject, String> NAMED_BY =
            Map.of(Subject.PRODUCT, "platform", Subject.INSTANCE, "instance", Subject.REGION, "region");

    private static final Pattern NODE_RATE =
            Pattern.compile("prices.*\\.(on_demand|training_plan|capacity_block|spot)");

    private final Revisions history;
    private final Origins origins;
    private final Problems problems;
    private final List<Warning> notes = new ArrayList<>();
    private Node document;
    private Revision now;

    /** In {@code site}, each list of platforms, instance types and regions is narrowed to one value. */
    Rebinding(Revisions history, Origins origins, Node site, Problems problems) {
        this.history = history;
        this.origins = origins;
        this.problems = problems;
        this.document = site;
        this.now = Revision.of(site);
    }

    Node document() {
        return document;
    }

    Revision now() {
        return now;
    }

    Revisions history() {
        return history;
    }

    Origins origins() {
        return origins;
    }

    List<Warning> notes() {
        return notes;
    }

    /** Takes out each value that a {@link Binding} finds to be about something else. */
    void dropStaleValues() {
        for (Binding binding : Binding.ALL) {
            Revision before = now;
            IdentityHashMap<Revision, List<Subject>> changedSince = new IdentityHashMap<>();
            for (String key : before.values().keySet().stream()
                    .flatMap(key -> binding.bound(key).stream())
                    .distinct()
                    .toList()) {
                Origin origin = origins.of(key, before);
                if (binding.origins().contains(origin) && !isBatchUnderWay(key)) {
                    Revision written = history.writtenIn(key);
                    refuseOnePriceForAll(key, written);
                    dropIfStale(
                            key,
                            origin,
                            written,
                            changedSince.computeIfAbsent(
                                    written,
                                    unused -> binding.subjects().stream()
                                            .filter(subject -> !subject.holds(written, before))
                                            .toList()));
                }
            }
        }
    }

    void put(String key, Node value) {
        document = ScenarioTree.put(document, key, value);
        now = Revision.of(document);
    }

    void put(String key, String value, Location location) {
        put(key, new Node.Scalar(value, location));
    }

    void remove(String key) {
        put(key, new Node.Nothing(document.location()));
    }

    void note(String message) {
        notes.add(new Warning("subject-changed", message));
    }

    void refuse(String key, Location location, String message) {
        problems.add(location, key, message);
    }

    /** The steps that a job has done are counted in its batch, so that stays on any nodes. */
    private boolean isBatchUnderWay(String key) {
        if (!key.endsWith(".global_batch") || !now.has("progress")) {
            return false;
        }
        List<String> named = now.under("progress").keySet().stream()
                .filter(each -> each.endsWith(".job"))
                .map(now::text)
                .toList();
        Stream<String> underWay = named.isEmpty()
                ? JobNames.of(ScenarioTree.items(ScenarioTree.child(document, "jobs"))).stream()
                        .limit(1)
                : named.stream().flatMap(copy -> Stream.of(copy, copy.replaceFirst("-\\d+$", "")));
        return underWay.anyMatch(job -> key.equalsIgnoreCase("jobs." + job + ".global_batch"));
    }

    private void dropIfStale(String key, Origin origin, Revision written, List<Subject> changed) {
        boolean users = origin == Origin.STATED || origin == Origin.MEASURED;
        // What the user stated is not about a decision that the search made afterwards.
        List<Subject> stale = changed.stream()
                .filter(subject -> named(key, subject).isEmpty())
                .filter(subject -> !users || origins.of(subject.key(), written) != Origin.CHOSEN)
                .toList();
        if (stale.isEmpty()) {
            return;
        }
        if (users && isForThisSite(key)) {
            note(key.replaceFirst("^set_aside\\.", "") + " (" + now.text(key) + ") was given for "
                    + stale.stream().map(subject -> subject.describe(written)).collect(Collectors.joining(" and "))
                    + ", so it is not used here." + howToKeep(key));
        }
        Optional<String> choices = origin == Origin.CHOSEN ? origins.chosenFrom(key) : Optional.empty();
        choices.ifPresentOrElse(text -> put(key, text, document.location()), () -> remove(key));
    }

    /** An instance type that came with an offering is no change of the user's. */
    private String howToKeep(String key) {
        if (history.latest().has(QuotedTypes.KEY) || !now.has(QuotedTypes.KEY)) {
            return " To keep it, set it again along with the change.";
        }
        return key.contains("prices.")
                ? " To state this type's, give prices as a list of blocks, each naming its instance."
                : " If it is about this type, state cluster.instance.";
    }

    /** One rate cannot be that of several instance types, regions or products. */
    private void refuseOnePriceForAll(String key, Revision written) {
        if (NODE_RATE.matcher(key).matches()
                && NAMED_BY.keySet().stream()
                        .allMatch(subject -> named(key, subject).isEmpty())
                && NAMED_BY.keySet().stream()
                        .anyMatch(subject -> subject.in(written).size() > 1)) {
            refuse(
                    "prices",
                    Objects.requireNonNull(now.values().get(key)).location(),
                    "would price every instance, region and platform alike. Give a list of blocks, each naming its own, like {instance: ml.p5.48xlarge, on_demand: $66}.");
        }
    }

    private boolean isForThisSite(String key) {
        return named(key, Subject.INSTANCE)
                        .map(Subject::instance)
                        .map(Subject.INSTANCE.in(now)::contains)
                        .orElse(true)
                && named(key, Subject.REGION)
                        .map(Subject.REGION.in(now)::contains)
                        .orElse(true)
                && named(key, Subject.PRODUCT)
                        .map(Subject.PLATFORM.in(now)::contains)
                        .orElse(true);
    }

    /** What the block of prices that holds this key says of a subject. */
    private Optional<String> named(String key, Subject subject) {
        return Optional.ofNullable(NAMED_BY.get(subject))
                .filter(name -> key.contains("prices."))
                .flatMap(name -> now.items(key.substring(0, key.lastIndexOf('.') + 1) + name).stream()
                        .findFirst());
    }
}
