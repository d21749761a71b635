package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.export.ClusterFiles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The report of {@code plan}, {@code simulate} and {@code reserve}. Its page needs a result with {@link Analysis#PAGE}. */
public record PlanReport(PlanResult result) implements Report {
    public static final String PLAN_FILE = "plan.yaml";

    @Override
    public String title() {
        return result.name();
    }

    @Override
    public List<Block> summary() {
        return new Summary(result).blocks();
    }

    @Override
    public int headline() {
        return Summary.HEADLINE;
    }

    @Override
    public List<Block> page() {
        return new PlanPage(result).blocks();
    }

    @Override
    public PlanDocument json() {
        return PlanDocument.of(result, Optional.empty());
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
        Map<String, String> files = new LinkedHashMap<>(Map.of(PLAN_FILE, PlanYaml.of(result.name(), result.toSave())));
        files.putAll(ClusterFiles.of(result));
        return files;
    }
}
