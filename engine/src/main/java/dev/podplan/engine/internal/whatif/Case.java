package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanSettings;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One column of a comparison.
 *
 * @param model what gives exactly these figures on this seed and these runs; empty where nothing does any more
 */
public record Case(
        String name,
        Source source,
        long seed,
        int runs,
        Figures figures,
        List<Setting> settings,
        Optional<RunModel> model,
        List<Warning> warnings) {

    public enum Source {
        SIMULATED,
        PLANNED,
        SAVED
    }

    public static Case of(String name, Scenario scenario, Question question, Planner planner) {
        Evaluation best = planner.best(scenario, question);
        List<Setting> settings = new ArrayList<>(PlanSettings.of(best));
        Site site = best.plan().site();
        // The options in force, which simulate narrows to on-demand where none were stated.
        String options = site.purchaseOptions().kinds().stream()
                .sorted()
                .map(Format::word)
                .collect(Collectors.joining(", "));
        site.settings().stream()
                .filter(Change::saysHowToBuy)
                .map(setting -> setting.key().equals("purchase.options")
                        ? new Setting(setting.path(), options, setting.origin(), setting.asOf(), setting.source())
                        : setting)
                .forEach(settings::add);
        return new Case(
                name,
                question == Question.SIMULATE ? Source.SIMULATED : Source.PLANNED,
                scenario.seed(),
                scenario.runs(),
                Figures.of(scenario, best),
                settings,
                Optional.of(best.model()),
                planner.warnings(scenario, best).stream()
                        .map(warning -> new Warning(warning.code(), name + ": " + warning.message()))
                        .toList());
    }

    /** The saved figures, whatever a replay of their plan gives today. */
    public static Case replayed(String name, Saved saved, Scenario plan, Planner planner) {
        Evaluation replay = planner.best(plan, Question.SIMULATE);
        Figures today = Figures.of(plan, replay);
        if (saved.figures().repeats(today)) {
            return of(name, saved, Optional.of(replay.model()), List.of());
        }
        return of(
                name,
                saved,
                Optional.empty(),
                List.of(new Warning(
                        "saved-result-differs",
                        name + " is shown as saved, at " + brief(saved.figures()) + ", but today's model gives "
                                + brief(today)
                                + " for the same plan and prices. Another release wrote it, or it was edited.")));
    }

    public static Case unreplayable(String name, Saved saved, String reason) {
        return of(
                name,
                saved,
                Optional.empty(),
                List.of(new Warning(
                        "saved-result-not-replayed", name + " is shown as saved, but cannot be replayed: " + reason)));
    }

    private static Case of(String name, Saved saved, Optional<RunModel> model, List<Warning> warnings) {
        return new Case(
                name, Source.SAVED, saved.seed(), saved.runs(), saved.figures(), saved.settings(), model, warnings);
    }

    private static String brief(Figures figures) {
        return Format.dollars(figures.costUsd().mean()) + " and "
                + Format.fixed(figures.hours().mean(), 1) + " hours";
    }
}
