package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Study;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.plan.PlanSettings;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.export.ClusterFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The report of {@code plan}, {@code simulate} and {@code reserve}. */
public final class PlanReport implements Report {
    private final Study study;
    private final PlanResult result;
    private final boolean withAdvice;
    private final boolean withSensitivity;
    private @Nullable List<Block> page;

    /** The page always gives advice; {@code withAdvice} adds it to the terminal and to JSON, which takes longer. */
    public PlanReport(Study study, boolean withAdvice) {
        this(study, withAdvice, false);
    }

    /** Likewise {@code withSensitivity}, which also adds a CSV table. */
    public PlanReport(Study study, boolean withAdvice, boolean withSensitivity) {
        this.withSensitivity = withSensitivity;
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
        List<Block> blocks = new ArrayList<>(
                new Summary(result).blocks(study::memo, withAdvice ? Optional.of(study.advice()) : Optional.empty()));
        if (withSensitivity) {
            // Before the small print.
            blocks.addAll(blocks.size() - 1, new SensitivityBlocks(study).summary());
        }
        return blocks;
    }

    @Override
    public List<Block> page() {
        if (page == null) {
            page = new PlanPage(study).blocks();
        }
        return page;
    }

    @Override
    public JsonObject json() {
        JsonObject json = PlanJson.of(result);
        if (result.question() == Question.RESERVE) {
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
        if (withSensitivity) {
            json.putAll(new SensitivityBlocks(study).json()).put("curves", new CurveBlocks(study).json());
        }
        return json.put("sign_off", new Approval(result).json())
                .put("plan_yaml", PlanYaml.of(result.scenario().name(), PlanSettings.toSave(result.best())));
    }

    @Override
    public List<Sheet> sheets() {
        List<Sheet> sheets = new ArrayList<>(PlanSheets.of(result));
        if (withSensitivity) {
            sheets.add(new SensitivityBlocks(study).sheet());
        }
        return sheets;
    }

    @Override
    public List<Warning> warnings() {
        return result.warnings();
    }

    @Override
    public Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>(
                Map.of("plan.yaml", PlanYaml.of(result.scenario().name(), PlanSettings.toSave(result.best()))));
        files.putAll(ClusterFiles.of(result));
        return files;
    }
}
