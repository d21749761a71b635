package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Study;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.export.ClusterFiles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The report of {@code plan}, {@code simulate} and {@code reserve}. */
public final class PlanReport implements Report {
    private final Study study;
    private final PlanResult result;
    private final boolean withAdvice;

    /** The page always gives advice; {@code withAdvice} adds it to the terminal and to JSON, which takes longer. */
    public PlanReport(Study study, boolean withAdvice) {
        this.study = study;
        this.result = study.result();
        this.withAdvice = withAdvice;
    }

    @Override
    public String title() {
        return result.scenario().name();
    }

    @Override
    public List<Block> summary() {
        return new Summary(result).blocks(study::memo, withAdvice ? Optional.of(study.advice()) : Optional.empty());
    }

    @Override
    public JsonObject json() {
        JsonObject json = PlanJson.of(result);
        if (result.question() == PlanResult.Question.RESERVE) {
            json.put("memo", new MemoBlocks(result, study.memo()).json());
        }
        if (withAdvice) {
            json.put(
                    "advice",
                    study.advice().stream()
                            .map(advice -> new JsonObject()
                                    .put("change", advice.change())
                                    .put("set", advice.settings())
                                    .put("saves_usd", advice.savesUsd())
                                    .put(
                                            "std_error",
                                            advice.difference().costUsd().stdError())
                                    .put(
                                            "saves_hours",
                                            -advice.difference().hours().mean()))
                            .toList());
        }
        return json.put("plan_yaml", PlanYaml.of(result));
    }

    @Override
    public List<Sheet> sheets() {
        return PlanSheets.of(result);
    }

    @Override
    public List<Warning> warnings() {
        return result.warnings();
    }

    @Override
    public Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>(Map.of("plan.yaml", PlanYaml.of(result)));
        files.putAll(ClusterFiles.of(result));
        return files;
    }
}
