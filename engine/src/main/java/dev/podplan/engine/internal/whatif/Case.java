package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.analysis.PlanFigures;
import dev.podplan.engine.internal.analysis.PlanWarnings;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanSettings;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One column of a comparison.
 *
 * @param model what gives exactly these figures on this seed and these runs; empty where nothing does any more
 */
public record Case(
        ComparisonResult.Compared shown, List<Setting> settings, Optional<RunModel> model, List<Warning> warnings) {

    public static Case of(String name, Scenario scenario, Question question, Planner planner) {
        return of(name, scenario, question, planner.best(scenario, question));
    }

    /** Of a plan that has been found already. */
    public static Case of(String name, Scenario scenario, Question question, Evaluation best) {
        List<Setting> settings = new ArrayList<>(PlanSettings.of(best));
        Site site = best.plan().site();
        // The options in force, which simulate narrows to on-demand where none were stated.
        String options = site.purchaseOptions().kinds().stream()
                .sorted()
                .map(Format::word)
                .collect(Collectors.joining(", "));
        site.settings().stream()
                .filter(Changes::saysHowToBuy)
                .map(setting -> setting.key().equals("purchase.options")
                        ? new Setting(setting.path(), options, setting.origin(), setting.asOf(), setting.source())
                        : setting)
                .forEach(settings::add);
        return new Case(
                new ComparisonResult.Compared(
                        name,
                        question == Question.SIMULATE
                                ? ComparisonResult.Source.SIMULATED
                                : ComparisonResult.Source.PLANNED,
                        Optional.empty(),
                        scenario.seed(),
                        scenario.runs(),
                        PlanFigures.of(scenario, best),
                        PlanFigures.terms(scenario),
                        true),
                settings,
                Optional.of(best.model()),
                PlanWarnings.of(scenario, best).stream()
                        .map(warning -> warning.about(name))
                        .toList());
    }

    /** The saved figures, whatever a replay of their plan gives in this release. */
    public static Case replayed(String name, Saved saved, Scenario plan, String release, Planner planner) {
        Evaluation replay = planner.best(plan, Question.SIMULATE);
        Figures today = PlanFigures.of(plan, replay);
        List<Warning> earlier = replay.plan().site().warnings().stream()
                .filter(warning -> warning.code().equals(Warning.EARLIER_RELEASE))
                .distinct()
                .map(warning -> warning.about(name))
                .toList();
        return replayed(name, saved, replay, today, release).warnedOf(earlier);
    }

    private Case warnedOf(List<Warning> more) {
        return new Case(
                shown,
                settings,
                model,
                Stream.concat(warnings.stream(), more.stream()).toList());
    }

    private static Case replayed(String name, Saved saved, Evaluation replay, Figures today, String release) {
        if (saved.isRepeatedBy(today)) {
            return saved(name, saved, Optional.of(replay.model()), List.of());
        }
        if (!saved.release().equals(release)
                && saved.agreesWith(today, replay.outcome().costUsd())) {
            return saved(name, saved, Optional.empty(), List.of());
        }
        String message = name + " is shown as saved, at " + brief(saved.figures()) + ", but today's model gives "
                + brief(today) + " for the same plan and prices. Another release wrote it, or it was edited.";
        return saved(name, saved, Optional.empty(), List.of(new Warning("saved-result-differs", message)));
    }

    public static Case unreplayable(String name, Saved saved, String reason) {
        String message = name + " is shown as saved, but cannot be replayed: " + reason;
        return saved(name, saved, Optional.empty(), List.of(new Warning("saved-result-not-replayed", message)));
    }

    boolean isSaved() {
        return shown.source() == ComparisonResult.Source.SAVED;
    }

    Figures figures() {
        return shown.figures();
    }

    /** A saved result counts as reproduced unless there is something to warn of. */
    private static Case saved(String name, Saved saved, Optional<RunModel> model, List<Warning> warnings) {
        return new Case(
                new ComparisonResult.Compared(
                        name,
                        ComparisonResult.Source.SAVED,
                        Optional.of(warnings.isEmpty()),
                        saved.seed(),
                        saved.runs(),
                        saved.figures(),
                        saved.terms(),
                        model.isPresent()),
                saved.settings(),
                model,
                warnings);
    }

    private static String brief(Figures figures) {
        return Format.dollars(figures.meanCost()) + " and " + Format.fixed(figures.meanHours(), 1) + " hours";
    }
}
