package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.calibration.NcclPeak;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.Location;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The output of nccl-tests, in any of its layouts. The figure that matters is the peak out-of-place bus bandwidth; the
 * footer's average is mostly the latency of small messages.
 */
final class NcclTests implements LogFormat {
    /** Size, count, type, perhaps an operation and a root, then time in microseconds, algbw and busbw. */
    private static final Pattern ROW = Pattern.compile(
            "(?<![\\d.])(\\d{1,15}+)\\s++\\d{1,15}+\\s++(?:float|half|double|bfloat|u?int|f8e)\\w*+"
                    + "(?:\\s++[a-z]{3,6}+)?+(?:\\s++-?\\d{1,6}+)?\\s++(\\d[\\d.e+]{0,15}+)\\s++(\\d{1,6}+\\.\\d\\d)\\s++(\\d{1,6}+\\.\\d\\d)\\s");

    private static final Pattern RANK = Pattern.compile("#\\s++Rank\\s++(\\d{1,6}+) .{0,40}? on\\s++(\\S{1,255}+)");
    private static final Pattern WRONG = Pattern.compile("Out of bounds values : [1-9]");
    private static final List<String> TYPES = List.of("float", "half", "double", "int", "f8e");
    /** Smaller messages do not fill the network. */
    private static final double SATURATING_BYTES = 1e9;

    private static final String COMMAND =
            "Run all_reduce_perf -b 8 -e 16G -f 2 on every GPU of the nodes you will train on.";

    private final Devices devices = new Devices();
    private @Nullable Run current;
    private @Nullable Run best;
    private int runs;
    private boolean header;
    private boolean wrong;

    /** The ranks that the banner lists. */
    private static final class Devices {
        private int ranks;
        private String firstHost = "";
        private int onFirstHost;
    }

    /** A run's peak. Its ratio, busbw over algbw, is 2(n-1)/n for an all-reduce over n ranks and at most 1 for the others */
    private record Run(double bus, double atBytes, double ratio, double largest, int listed, int onFirstHost) {
        boolean allReduce() {
            return ratio > 1.05;
        }

        Optional<Integer> ranks() {
            double share = allReduce() ? 1 - ratio / 2 : 1 - ratio;
            return listed > 0
                    ? Optional.of(listed)
                    : Optional.of((int) Math.round(1 / share)).filter(n -> share > 1e-4 && n > 1);
        }
    }

    @Override
    public String kind() {
        return "nccl-tests";
    }

    @Override
    public void read(String line, Location place) {
        if (line.indexOf('#') >= 0) {
            readBanner(line);
        } else if (TYPES.stream().anyMatch(line::contains)) {
            Matcher row = ROW.matcher(line);
            if (row.find()) {
                readRow(Field.number(row.group(1)), Field.number(row.group(3)), Field.number(row.group(4)));
            }
        }
    }

    private void readBanner(String line) {
        header |= line.contains("busbw");
        wrong |= WRONG.matcher(line).find();
        if (line.contains("nThread") || line.contains("Avg bus bandwidth")) {
            endRun();
            devices.ranks = 0;
        }
        Matcher rank = RANK.matcher(line);
        if (rank.find() && Integer.parseInt(rank.group(1)) >= devices.ranks) {
            if (devices.ranks == 0) {
                devices.firstHost = rank.group(2);
                devices.onFirstHost = 0;
            }
            devices.onFirstHost += rank.group(2).equals(devices.firstHost) ? 1 : 0;
            devices.ranks = Integer.parseInt(rank.group(1)) + 1;
        }
    }

    private void readRow(double bytes, double algorithm, double bus) {
        if (current != null && bytes < current.largest()) {
            endRun();
        }
        Run run = current;
        if (run != null && bus <= run.bus()) {
            current = new Run(run.bus(), run.atBytes(), run.ratio(), bytes, run.listed(), run.onFirstHost());
        } else if (algorithm > 0 && bus > 0) {
            current = new Run(bus, bytes, bus / algorithm, bytes, devices.ranks, devices.onFirstHost);
        }
    }

    private void endRun() {
        if (current != null) {
            runs++;
            Comparator<Run> worth = Comparator.comparing(Run::allReduce)
                    .thenComparing(run -> run.ranks().orElse(0));
            best = best == null || worth.compare(current, best) >= 0 ? current : best;
            current = null;
        }
    }

    @Override
    public void finish(Findings findings) {
        endRun();
        Run run = best;
        if (run == null) {
            if (header) {
                findings.refuse("is nccl-tests output without a row that shows a bandwidth. " + COMMAND);
            }
            return;
        }
        int perNode = findings.hints().gpusPerNode();
        Optional<Warning> flaw = flaw(run, perNode);
        flaw.ifPresent(found -> findings.warn(found.code(), found.message() + " " + COMMAND));
        if (flaw.isEmpty() && run.ranks().orElse(0) == 2 * perNode) {
            findings.warn("two-nodes", "ran on two nodes, which overstates what a larger cluster gets. " + COMMAND);
        }
        if (runs > 1) {
            findings.warn(
                    "several-runs",
                    "holds " + runs + " runs. The last with the most ranks is used, an all-reduce before any other.");
        }
        findings.add(new NcclPeak(
                Bandwidth.ofGbPerSecond(run.bus()), new DataSize(run.atBytes()), run.ranks(), flaw.isEmpty()));
    }

    /** Why the run does not stand for the network between nodes. */
    private Optional<Warning> flaw(Run run, int perNode) {
        boolean oneNode = run.listed() > 0
                ? run.onFirstHost() == run.listed()
                : run.ranks().filter(n -> n <= perNode).isPresent();
        if (oneNode) {
            return Optional.of(new Warning(
                    "single-node", "ran inside one node, so it measures NVLink and says nothing about EFA."));
        }
        if (!run.allReduce()) {
            return Optional.of(new Warning("not-all-reduce", "is not an all-reduce over three ranks or more."));
        }
        if (run.listed() > 0
                && (run.onFirstHost() < perNode || Math.abs(run.ratio() - 2 + 2.0 / run.listed()) > 0.01)) {
            return Optional.of(new Warning(
                    "part-of-a-node", "does not join all " + perNode + " GPUs of each node in one collective."));
        }
        if (run.largest() < SATURATING_BYTES) {
            return Optional.of(new Warning(
                    "small-messages",
                    "stops at " + Format.size(new DataSize(run.largest())) + ", before the network is full."));
        }
        return wrong
                ? Optional.of(new Warning("wrong-values", "reports wrong values: check the hardware."))
                : Optional.empty();
    }
}
