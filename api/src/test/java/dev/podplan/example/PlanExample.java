package dev.podplan.example;

import dev.podplan.api.Result;
import dev.podplan.api.Scenario;
import java.io.IOException;
import java.nio.file.Path;

/** Plans the scenario named first, and writes its report to the folder named second. */
public final class PlanExample {
    private PlanExample() {}

    public static void main(String[] args) throws IOException {
        Result result = Scenario.load(Path.of(args[0])).with("deadline", "30d").plan();

        System.out.println(result.nodes() + " x " + result.instance() + ", " + result.purchase());
        System.out.println("P90: $" + Math.round(result.costUsd().p90()) + ", done by " + result.finishP90());
        System.out.println(result.meetsLimits() ? "It meets the limits." : "No plan meets the limits.");
        result.warnings().forEach(System.err::println);

        result.writeReport(Path.of(args[1]));
    }
}
