package dev.podplan.scenarios.internal.input;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Guesses from its first lines which command a file is meant for, to redirect those who gave it to another. */
public final class FileKinds {
    private static final int SIGNATURE_BYTES = 4096;
    /** An .xlsx or .ods is a zip archive with these names in it; an .xls has a signature of its own. */
    private static final List<Kind> BINARY_KINDS = List.of(
            new Kind(
                    "(?s)\\APK\\x03\\x04.*(\\[Content_Types]|xl/|spreadsheet)|\\A\\xd0\\xcf\\x11\\xe0",
                    "",
                    "is an Excel workbook or another office document, not text. Save it as CSV, and give that file."),
            new Kind("\\APK\\x03\\x04", "", "is a workbook or an archive, not text. Save it as CSV, or unpack it."),
            new Kind(
                    "\\A(\\x1f\\x8b|BZh\\d1AY|\\xfd7zXZ|\\(\\xb5/\\xfd)",
                    "",
                    "is compressed. Unpack it first; only gzip whose name ends in .gz is read as it is."),
            new Kind("(?s)\\A.{257}ustar", "", "is a tar archive. Unpack it, and give the files in it."),
            new Kind(
                    "\\A(%PDF-|\\x89PNG|\\xff\\xd8\\xff)",
                    "", "is a PDF or a picture, not text. Give the file that it was made from."),
            new Kind(
                    "(?s)\\A(PAR1\\x15|.{14,30}brain\\.Event)",
                    "",
                    "is a Parquet or TensorBoard file, not text. Export it as CSV."));

    /** A top-level key {@code jobs}: in YAML, in indented JSON, or in JSON on one line. */
    private static final Pattern SCENARIO =
            Pattern.compile("(?m)^jobs:|^(?: {0,2}|\\t)\"jobs\" *+:|\\A\\{.*\"jobs\" *+:");

    private static final List<Kind> KINDS = List.of(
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
                    "\\A.*__MIN\\b",
                    "",
                    "is a Weights & Biases chart. podplan calibrate reads one whose metric is the time of a step. If"
                            + " this one's is, name its column step_seconds or step_ms."),
            new Kind(
                    "(?m)^\"?jobs\"?:",
                    "plan",
                    "is a scenario. Give it to podplan plan, or to calibrate as --scenario."),
            new Kind(
                    "elapsed time per iteration|using world size|train_step_timing|DLLL |train_runtime|log_history|tps: "
                            + "|timing_s/step|Step Time :|elapsed_time|/gpu\\)|s/it\\]|it/s\\]|samples/sec|step_time|busbw|JobID|NODE_FAIL|REQUEUED|\\[INFO\\]",
                    "calibrate",
                    "holds measurements. Give it to podplan calibrate."),
            new Kind(
                    "InstanceGroup|workload_manager|#SBATCH|zero_optimization|distributed_type|model_type|\\[training\\]"
                            + "|model_name_or_path|_target_|num_nodes:|\"architectures\"|base_model:|_component_|apiVersion|AWS::|micro.batch.size|per_device_train",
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
        return advice(KINDS, head, command);
    }

    /** The command that a file which begins like this is most likely meant for, if any is. */
    public static Optional<String> command(String head) {
        return KINDS.stream()
                .filter(kind -> kind.sign().matcher(head).find())
                .findFirst()
                .map(Kind::command)
                .filter(command -> !command.isEmpty());
    }

    /** Also where it holds offerings, as a plan.yaml may. A saved result is none, though its plan has jobs. */
    public static boolean isScenario(String head) {
        return SCENARIO.matcher(head).find();
    }

    /** What to do with a file whose first bytes show that no command can read it. */
    static Optional<String> adviceOnBinary(byte[] head) {
        return advice(
                BINARY_KINDS,
                new String(head, 0, Math.min(head.length, SIGNATURE_BYTES), StandardCharsets.ISO_8859_1),
                "any");
    }

    private static Optional<String> advice(List<Kind> kinds, String head, String command) {
        return kinds.stream()
                .filter(kind -> !kind.command().equals(command)
                        && kind.sign().matcher(head).find())
                .findFirst()
                .map(Kind::advice);
    }
}
