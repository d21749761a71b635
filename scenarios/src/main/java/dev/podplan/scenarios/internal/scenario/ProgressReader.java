package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Progress;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads the {@code progress} block, which turns a scenario to the rest of a run under way. */
final class ProgressReader {
    private final Section block;
    private final ZoneId zone;
    private final boolean underWay;
    private final Instant moment;
    private long stepsDone;

    ProgressReader(Section root, ZoneId zone, Instant start, Instant now) {
        this.underWay = root.has("progress");
        this.block = root.section("progress");
        this.zone = zone;
        Default today = new Default(
                Collections.max(List.of(start, now)).toString(),
                Origin.DEFAULT,
                LocalDate.ofInstant(now, ZoneOffset.UTC),
                "now");
        this.moment = underWay
                ? block.value(
                        "as_of",
                        Dates.instant(zone)
                                .where(
                                        at -> !root.has("start") || !at.isBefore(start),
                                        "is before the scenario's start."),
                        today)
                : start;
    }

    boolean underWay() {
        return underWay;
    }

    /** What the simulation counts its hours from. */
    Instant moment() {
        return moment;
    }

    /** The reservation that the block says is held. plan.yaml lists it among its segments instead. */
    List<Offering> reservation(PlatformSpec platform) {
        if (!underWay || !block.has("reservation")) {
            return List.of();
        }
        Section held = block.section("reservation");
        Optional<Integer> nodes = held.required("nodes", SiteReading.NODES, "Give the nodes that it holds.");
        Optional<Instant> end = held.required(
                "end",
                Dates.instant(zone).where(moment::isBefore, "is already past. Leave the reservation out."),
                "Give its end, like 2027-01-24T11:30Z.");
        block.forget("reservation");
        Optional<PurchaseKind> kind =
                platform.platform().reservations().keySet().stream().findFirst();
        if (kind.isEmpty()) {
            block.reject(
                    "reservation",
                    platform.lacks(
                            "reservations",
                            other -> !other.platform().reservations().isEmpty()));
        }
        return nodes
                .flatMap(count -> end.flatMap(until -> kind.map(sold -> new Offering(
                        "",
                        sold,
                        Offering.Standing.OWNED,
                        List.of(),
                        Optional.empty(),
                        "USD",
                        List.of(new Offering.Block("", count, moment, until, ""))))))
                .stream()
                .toList();
    }

    /** The job under way and those after it. */
    List<Job> jobsLeft(List<Job> jobs, List<String> names) {
        if (!underWay) {
            return jobs;
        }
        String current =
                block.optional("job", Words.oneOf(names, name -> name)).orElse(names.isEmpty() ? "" : names.get(0));
        stepsDone = block.required(
                        "steps_done",
                        Quantities.count(0, 1_000_000_000_000L),
                        "Give the step of the last checkpoint of the job under way.")
                .orElse(0L);
        List<Job> left =
                jobs.stream().dropWhile(job -> !job.name().equals(current)).toList();
        if (left.isEmpty()
                || !(left.get(0) instanceof Job.Train train)
                || stepsDone < train.training().steps()) {
            return left;
        }
        if (stepsDone > train.training().steps() || left.size() == 1) {
            block.reject(
                    "steps_done",
                    stepsDone + " leaves nothing to plan: job " + current + " has "
                            + train.training().steps() + " steps. Name the job under way in progress.job.");
        }
        stepsDone = 0;
        return left.subList(1, left.size());
    }

    /** Once {@link #jobsLeft} has settled the steps. */
    Optional<Progress> progress() {
        if (!underWay) {
            return Optional.empty();
        }
        return Optional.of(new Progress(
                stepsDone,
                block.optional("spent", Quantities.MONEY).orElse(Money.ZERO),
                block.optional("running", Words.BOOLEAN).orElse(true)));
    }
}
