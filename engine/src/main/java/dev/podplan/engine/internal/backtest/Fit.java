package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constants;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Fitted constants.
 *
 * @param all fitted to every source: what estimates use
 * @param leftOut for each source, fitted to all the others: what honest scores use
 */
public record Fit(Constants all, Map<String, Constants> leftOut) {
    public static Fit to(RunTables tables, Priors priors) {
        Map<String, Constants> physics = tables.sources().parallelStream()
                .collect(Collectors.toMap(
                        source -> source, source -> PhysicsFit.to(tables.without(source::equals), priors)));
        Fit unspread = new Fit(physics(tables, priors), physics);
        Map<String, Constants> leftOut = new TreeMap<>();
        for (String source : tables.sources()) {
            leftOut.put(
                    source,
                    SpreadFit.to(tables.without(source::equals).main(), unspread, unspread.without(source), priors));
        }
        return new Fit(SpreadFit.to(tables.without(source -> false).main(), unspread, unspread.all(), priors), leftOut);
    }

    /** The constants of time and memory alone, fitted to every source. */
    public static Constants physics(RunTables tables, Priors priors) {
        return PhysicsFit.to(tables.without(source -> false), priors);
    }

    /** Constants that never saw the source. */
    public Constants without(String source) {
        return leftOut.getOrDefault(source, all);
    }
}
