package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.programme.Copy;
import dev.podplan.engine.internal.programme.Programme;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Progress;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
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
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads the {@code progress} block, which turns a scenario to the rest of a run under way. */
final class ProgressReader {
    private final Section block;
    private final boolean underWay;
    private final Instant moment;
    private long stepsDone;

    ProgressReader(Section root, ZoneId zone, Instant start, Instant now) {
        this.underWay = root.has("progress");
        this.block = root.section("progress");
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
    List<Offering> reservation(SiteReading reading) {
        if (!underWay || !block.has("reservation")) {
            return List.of();
        }
        if (reading.platform().platform().reservations().isEmpty()) {
            block.reject(
                    "reservation",
                    reading.platform()
                            .lacks(
                                    "reservations",
                                    other -> !other.platform().reservations().isEmpty()));
        }
        Optional<Offering> held = InlineOfferings.read(block.section("reservation"), true, reading);
        block.forget("reservation");
        return held.stream().toList();
    }

    /** What is left of the jobs. */
    record Left(List<Job> jobs, Optional<Programme> programme) {}

    /** Tells the jobs under way by their names. */
    Predicate<String> begun(ProgrammeReader programme) {
        if (!underWay) {
            return job -> false;
        }
        return isOfChain(programme) ? current(programme)::equals : programme.progress()::hasBegun;
    }

    /** Takes out what is done. */
    Left left(List<Job> jobs, ProgrammeReader programme) {
        if (isOfChain(programme)) {
            return new Left(underWay ? from(current(programme), jobs) : jobs, Optional.empty());
        }
        Programme rest =
                programme.asProgramme(copies -> underWay ? programme.progress().left(copies, jobs, running()) : copies);
        Set<String> names = rest.copies().stream().map(Copy::job).collect(Collectors.toSet());
        return new Left(jobs.stream().filter(job -> names.contains(job.name())).toList(), Optional.of(rest));
    }

    private boolean isOfChain(ProgrammeReader programme) {
        return programme.chain() && !block.has("done") && !block.has("under_way");
    }

    private String current(ProgrammeReader chain) {
        List<String> names = chain.copies().all().stream().map(Copy::name).toList();
        return block.optional("job", Words.oneOf(names, name -> name))
                .or(() -> names.stream().findFirst())
                .orElse("");
    }

    private boolean running() {
        return block.optional("running", Words.BOOLEAN).orElse(true);
    }

    /** Of a chain: the job under way and those after it. */
    private List<Job> from(String current, List<Job> jobs) {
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

    /**
     * Once {@link #left} has settled the steps.
     *
     * @param paid the fees of this run's own reservations, which have been spent whether or not the block says so
     */
    Optional<Progress> progress(Money paid, SiteReading reading) {
        if (!underWay) {
            return Optional.empty();
        }
        Optional<Money> stated = block.optional("spent", reading.amounts().total());
        Money spent = stated.orElse(new Money(Math.round(paid.usd() * 100) / 100.0));
        if (stated.isEmpty() && paid.usd() > 0) {
            block.record("spent", "$" + Format.exact(spent.usd()), Origin.ESTIMATED, null, "the reservation's fee");
        }
        if (stated.isEmpty() && (paid.usd() > 0 || reading.root().has("budget"))) {
            reading.warn(
                    "spent-not-stated",
                    "progress.spent is not given, so "
                            + (paid.usd() > 0
                                    ? "only the reservation's fee of " + Format.dollars(paid.usd())
                                    : "nothing")
                            + " counts as spent so far. Give the whole bill to date.");
        } else if (spent.usd() < paid.usd() - 1) {
            reading.warn(
                    Plausibility.CODE,
                    "progress.spent is " + Format.dollars(spent.usd())
                            + ", which is less than the reservation's fee of " + Format.dollars(paid.usd())
                            + ". It should include the fee, or the total is too low.");
        }
        return Optional.of(new Progress(stepsDone, spent, running()));
    }
}
