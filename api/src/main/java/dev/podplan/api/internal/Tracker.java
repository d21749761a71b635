package dev.podplan.api.internal;

import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.result.TrackAnswer;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.tracking.Baseline;
import dev.podplan.engine.internal.tracking.Forecast;
import dev.podplan.engine.internal.tracking.Observations;
import dev.podplan.engine.internal.tracking.Standing;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.scenarios.internal.bills.BillTerms;
import dev.podplan.scenarios.internal.bills.UsageTypes;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.logs.Hints;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.tracking.ApprovedResult;
import dev.podplan.scenarios.internal.tracking.RunFiles;
import dev.podplan.scenarios.internal.tracking.UpdatedScenario;
import dev.podplan.scenarios.internal.workload.PilotDefaults;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Answers {@code track}: replays the approved plan, reads the run's files, and replans the rest from what they say. */
final class Tracker {
    private Tracker() {}

    static TrackAnswer track(ScenarioSource saved, Tracked given, Instant now, Request request) {
        ApprovedResult approved = ApprovedResult.in(saved);
        given.files().forEach(saved.files()::noted);
        Scenario scenario = request.read(approved.plan());
        Optional<Instant> asOf = given.asOf().map(text -> moment(text, scenario));
        request.begin(Watcher.Step.SEARCH, 1, 1);
        Baseline plan = approved.plan()
                .located(() -> Baseline.of(scenario, approved.figures(), approved.approveUsd(), request.planner()));
        RunFiles files = RunFiles.read(
                given.files(),
                new BillTerms(
                        UsageTypes.of(plan.plan()),
                        scenario.accounting().currency(),
                        Stream.concat(Stream.of(plan.billedFrom()), asOf.stream())
                                .toList()),
                hints(plan.plan().config(), given.job()));
        Standing standing = new Standing(
                plan,
                new Observations(
                        asOf,
                        now,
                        given.job(),
                        given.steps(),
                        given.stepsOf(),
                        given.done(),
                        files.calibration(),
                        files.bill(),
                        PilotDefaults.limits()));
        Optional<UpdatedScenario> updated =
                standing.update().map(update -> UpdatedScenario.of(approved, update, scenario.accounting()));
        Optional<ScenarioSource> source = updated.map(
                        text -> saved.holding(Documents.yaml(text.text(), "the updated scenario")))
                .map(rest -> given.runs()
                        .map(runs -> rest.set("runs", runs, "--runs"))
                        .orElse(rest));
        return new TrackAnswer(
                Forecast.of(standing, source.map(request::read), files.warnings(), request.planner()),
                updated.map(UpdatedScenario::text),
                updated.map(UpdatedScenario::changes));
    }

    private static Instant moment(String text, Scenario scenario) {
        return Dates.instant(scenario.timezone())
                .where(
                        moment -> !moment.isBefore(scenario.start()),
                        "is before the approved plan's start, " + Format.utc(scenario.start()) + ".")
                .parseAt(new Location("--as-of", 0), "", text);
    }

    /** Of the named job, or else of the first that trains. */
    private static Hints hints(RunConfig config, Optional<String> name) {
        Optional<JobPlan.Train> job = config.trainingSizes().stream()
                .filter(train -> name.map(copy -> copy.equals(train.job().name())
                                || copy.replaceFirst("-\\d+$", "")
                                        .equals(train.job().name()))
                        .orElse(true))
                .findFirst();
        Optional<Workload> workload =
                job.flatMap(train -> train.job().training().recipe()).map(Training.Recipe::workload);
        return new Hints(
                job.map(JobPlan.Train::nodes),
                config.site().instance().gpus(),
                workload.map(Workload::sequenceLength),
                workload.map(Workload::globalBatch),
                List.of());
    }
}
