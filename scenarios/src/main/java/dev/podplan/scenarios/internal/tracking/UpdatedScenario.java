package dev.podplan.scenarios.internal.tracking;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Credit;
import dev.podplan.engine.internal.tracking.Update;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.draft.Draft;
import dev.podplan.scenarios.internal.draft.Entry;
import dev.podplan.scenarios.internal.draft.ScenarioEditor;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.logs.Calibrator;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The approved plan.yaml with the run's progress and measurements in it. The forecast is made from this very text.
 *
 * @param changes the keys that were set, as lines of a scenario
 */
public record UpdatedScenario(String text, String changes) {
    private static final String ORIGINS = "\norigins:";

    public static UpdatedScenario of(ApprovedResult approved, Update update, Accounting accounting) {
        String name = approved.plan().document().location().source();
        ScenarioEditor editor = new ScenarioEditor(settled(approved.planYaml()), new Location(name, 0));
        List<String> jobs = approved.plan().jobNames();
        List<Entry> entries = new ArrayList<>(progress(update));
        update.pace().ifPresent(pace -> entries.addAll(pace(approved.plan(), pace)));
        update.failureRate()
                .ifPresent(rate -> entries.add(new Entry("failures.rate", Entry.range(rate, 3, ""), "from sacct")));
        update.onDemandRate().ifPresent(rate -> entries.add(price("on_demand", rate)));
        update.spotRate().ifPresent(rate -> entries.add(price("spot", rate)));
        update.extras()
                .ifPresent(extras -> entries.add(new Entry(
                        "extras",
                        extras.stream()
                                .map(extra -> keys("name", extra.name(), "amount", accounting.written(extra.amount())))
                                .toList(),
                        "")));
        editor.remove("progress", 0);
        update.credits().ifPresent(credits -> {
            editor.remove("credits", 0);
            if (!credits.isEmpty()) {
                entries.add(new Entry(
                        "credits",
                        credits.stream()
                                .map(credit -> credit(credit, accounting))
                                .toList(),
                        "what is left"));
            }
        });
        if (update.pastDeadline()) {
            editor.remove("deadline", 0);
        }
        update.overdue().forEach(job -> editor.remove("job.deadline", jobs.indexOf(job)));
        update.allowances().forEach((job, seconds) -> {
            editor.remove("job.allowance", jobs.indexOf(job));
            editor.set(
                    new Entry("job.duration", Entry.range(seconds.times(1 / Seconds.HOUR), 6, "h"), "its allowance"),
                    jobs.indexOf(job));
        });
        int measured = update.pace().map(pace -> jobs.indexOf(pace.job())).orElse(0);
        entries.forEach(entry -> editor.set(entry, measured));
        return new UpdatedScenario(editor.text(), Draft.write(entries));
    }

    /**
     * What the search chose has since been built and bought. So it is no longer open to another choice when a step time
     * changes, and every reservation is owned.
     */
    private static String settled(String plan) {
        int origins = plan.contains(ORIGINS) ? plan.indexOf(ORIGINS) : plan.length();
        return plan.substring(0, origins).replaceAll("(?m)^( +owned:) false$", "$1 true")
                + plan.substring(origins).replaceAll("(origin:\\s+)chosen", "$1stated");
    }

    private static List<Entry> progress(Update update) {
        List<Entry> entries = new ArrayList<>(
                List.of(new Entry("progress.as_of", update.asOf().toString(), "")));
        if (update.chain()) {
            entries.add(new Entry("progress.job", update.next(), ""));
            entries.add(new Entry(
                    "progress.steps_done",
                    update.underWay().stream()
                            .findFirst()
                            .flatMap(Update.UnderWay::steps)
                            .orElse(0L),
                    ""));
        } else {
            if (!update.done().isEmpty()) {
                entries.add(new Entry("progress.done", update.done(), ""));
            }
            if (!update.underWay().isEmpty()) {
                entries.add(new Entry(
                        "progress.under_way",
                        update.underWay().stream()
                                .map(UpdatedScenario::underWay)
                                .toList(),
                        ""));
            }
        }
        entries.add(new Entry("progress.spent", Format.cents(update.spentUsd()).replace(",", ""), ""));
        if (!update.running()) {
            entries.add(new Entry("progress.running", false, ""));
        }
        return entries;
    }

    private static Map<String, Object> underWay(Update.UnderWay job) {
        return job.steps()
                .map(steps -> keys("job", job.name(), "steps_done", steps, "nodes", job.nodes()))
                .orElseGet(() ->
                        keys("job", job.name(), "elapsed", Math.round(job.seconds()) + "s", "nodes", job.nodes()));
    }

    private static List<Entry> pace(ScenarioSource plan, Update.Pace pace) {
        return List.of(
                new Entry("job.name", pace.job(), ""),
                Calibrator.measured(
                        plan,
                        pace.job(),
                        pace.nodes(),
                        pace.stepSeconds(),
                        pace.logged() ? "from the logs" : "the pace so far"),
                new Entry("job.field_factor", Entry.range(pace.fieldFactor(), 5, ""), "for further downtime"));
    }

    private static Entry price(String key, double rate) {
        return new Entry("prices." + key, "$" + Format.significant(rate, 8), "as billed");
    }

    private static Map<String, Object> credit(Credit credit, Accounting accounting) {
        Map<String, Object> keys = keys("name", credit.name());
        credit.amount().ifPresent(amount -> keys.put("amount", accounting.written(amount)));
        if (credit.subsidy()) {
            keys.put("share", Format.significant(100 * credit.share(), 9) + "%");
        }
        credit.expires().ifPresent(date -> keys.put("expires", date.toString()));
        keys.put("covers", credit.covers().stream().sorted().map(CostLine::key).toList());
        return keys;
    }

    /** Names and values by turns, kept in their order. */
    private static Map<String, Object> keys(Object... pairs) {
        Map<String, Object> keys = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            keys.put(pairs[i].toString(), pairs[i + 1]);
        }
        return keys;
    }
}
