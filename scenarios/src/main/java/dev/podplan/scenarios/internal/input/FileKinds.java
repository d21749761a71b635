package dev.podplan.scenarios.internal.input;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Guesses from its first lines which command a file is meant for, to redirect those who gave it to another. */
public final class FileKinds {
    private static final List<Kind> KINDS = List.of(
            new Kind("\\A(\\x1f|PK\\x03|BZh9)", "", "is compressed. Unpack it first."),
            new Kind("\\x00", "", "is not text. Is it the right file?"),
            new Kind("\\A\\s*+\\z", "", "is empty."),
            new Kind(
                    "TrainingPlanOffering|CapacityBlockOffering",
                    "reserve",
                    "lists offerings. Name it under purchase.offerings in a scenario, and run podplan reserve."),
            new Kind(
                    "upfront_fee",
                    "reserve",
                    "is a table of quotes. podplan reserve reads the JSON that aws sagemaker"
                            + " search-training-plan-offerings prints."),
            new Kind(
                    "SpotPriceHistory|\"productFamily\"|\"PriceList\"|usd_per_hour|capacityblocks/pricing",
                    "prices",
                    "holds prices. State them under prices in a scenario, or fetch today's with podplan prices update."),
            new Kind(
                    "\"global_rate\"|\"spot_advisor\"",
                    "prices",
                    "holds Spot Advisor's interruption bands, which say nothing about your cluster or job. See podplan"
                            + " prices for the spot prices in use."),
            new Kind(
                    "busbw\\w*+[,;]|[,;]busbw",
                    "",
                    "is a table made from nccl-tests, which no longer shows the collective or the hosts. Give podplan"
                            + " calibrate the output of all_reduce_perf -b 8 -e 16G -f 2 as it was printed."),
            new Kind(
                    "(?m)^\"?jobs\"?:",
                    "plan",
                    "is a scenario. Give it to podplan plan, or to calibrate as --scenario."),
            new Kind(
                    "elapsed time per iteration|using world size|train_step_timing|DLLL |train_runtime|log_history|tps: "
                            + "|samples/sec|step_time|busbw|JobID|NODE_FAIL|REQUEUED|\\[INFO\\]",
                    "calibrate",
                    "holds measurements. Give it to podplan calibrate."),
            new Kind(
                    "InstanceGroup|workload_manager|#SBATCH|zero_optimization|distributed_type|model_type|\\[training\\]"
                            + "|model_name_or_path|_target_|num_nodes:|\"architectures\"",
                    "init",
                    "is a configuration, not a log. Give it to podplan init."));

    private record Kind(Pattern sign, String command, String advice) {
        Kind(String sign, String command, String advice) {
            this(Pattern.compile(sign), command, advice);
        }
    }

    private FileKinds() {}

    /** What to do with a file that the command could not read, if that is known. */
    public static Optional<String> advice(String head, String command) {
        return KINDS.stream()
                .filter(kind -> !kind.command().equals(command)
                        && kind.sign().matcher(head).find())
                .findFirst()
                .map(Kind::advice);
    }
}
