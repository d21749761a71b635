package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Approval;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.JobOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engineer's tables of what the dollars buy, of dates and of jobs. */
final class DetailTables {
    private static final int NAMED_EXTRAS = 4;

    private final PlanResult result;
    private final Figures best;
    private final Approval approval;

    private record Moment(String label, Instant at, String doneByThen) {}

    DetailTables(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.approval = result.approval();
    }

    /** The mean cost by what it buys, with the first few extras under their own names. */
    Map<String, Double> uses() {
        Approval.NodeUses nodes = approval.uses();
        Map<String, Double> uses = new LinkedHashMap<>();
        uses.put("Nodes: training", nodes.training());
        uses.put("Nodes: slower than a benchmark", nodes.fieldFactor());
        uses.put("Nodes: jobs that do not train", nodes.notTraining());
        uses.put("Nodes: setup, saves, failures, spares", nodes.overhead() - nodes.idle() - nodes.fieldFactor());
        uses.put("Nodes: held without a job", nodes.idle());
        uses.put("Nodes: reserved and unused", nodes.unusedReservation());
        List<Approval.StatedExtra> extras = approval.extras();
        best.costUsd().lines().forEach((line, usd) -> {
            if (line == CostLine.EXTRAS) {
                for (int i = 0; i < extras.size(); i++) {
                    String name = i < NAMED_EXTRAS ? "Extra: " + extras.get(i).name() : "Other extras";
                    uses.merge(name, extras.get(i).usd(), Double::sum);
                }
            } else if (!line.isNodes()) {
                uses.put(line.label(), usd);
            }
        });
        uses.values().removeIf(usd -> Math.abs(usd) < 1e-6);
        return uses;
    }

    Block.Table dates() {
        List<Moment> moments = new ArrayList<>();
        moments.add(new Moment(
                result.underWay() ? "Now" : "Earliest start", result.chosen().start(), ""));
        best.purchase().parts().reservations().stream()
                .map(Reservation::start)
                .min(Comparator.naturalOrder())
                .filter(start -> start.isAfter(result.chosen().start()))
                .ifPresent(start -> moments.add(new Moment(
                        new Wording(result).severalReservations() ? "First reservation starts" : "Reservation starts",
                        start,
                        "")));
        moments.add(new Moment("Finish, P50", best.finish().p50(), ""));
        moments.add(new Moment("Finish, P90", best.finish().p90(), ""));
        result.reservation()
                .lastUsable()
                .ifPresent(end -> moments.add(
                        new Moment("Last usable hour ends", end, Format.percent(best.withinReservation()))));
        result.limits()
                .deadline()
                .ifPresent(deadline -> moments.add(new Moment("Deadline", deadline, Format.percent(best.onTime()))));
        moments.sort(Comparator.comparing(Moment::at));

        boolean local = moments.stream()
                .anyMatch(moment -> !moment.at()
                        .atZone(result.terms().timezone())
                        .getOffset()
                        .equals(ZoneOffset.UTC));
        boolean chances =
                moments.stream().anyMatch(moment -> !moment.doneByThen().isEmpty());
        List<ZoneId> zones = local ? List.of(result.terms().timezone(), ZoneId.of("UTC")) : List.of(ZoneId.of("UTC"));
        return new Block.Table(
                row("", zones.stream().map(DetailTables::name), chances ? ">Done by then" : null),
                moments.stream()
                        .map(moment -> row(
                                moment.label(),
                                zones.stream().map(zone -> Format.local(moment.at(), zone)),
                                chances ? moment.doneByThen() : null))
                        .toList());
    }

    /** Each job's hours, with its starts, saves and failures, and what the nodes cost meanwhile. */
    Block.Table jobs() {
        List<List<String>> rows = new ArrayList<>();
        for (Approval.JobShare share : approval.jobs()) {
            List<String> row = new ArrayList<>(cells(best.plan().jobs().get(rows.size())));
            row.add(Format.fixed(share.hours(), 1));
            row.add(Format.about(share.costUsd()));
            rows.add(row);
        }
        return new Block.Table(
                List.of("Job", ">Tokens", ">Nodes", ">Peak GPU memory", ">Mean hours", ">Cost of nodes"), rows);
    }

    /** The city alone, where the whole name would widen its column. */
    static String name(ZoneId zone) {
        String id = zone.getId();
        return id.length() <= 16 ? id : id.substring(id.lastIndexOf('/') + 1).replace('_', ' ');
    }

    private List<String> cells(JobOutline job) {
        String tokens = "";
        String memory = "";
        if (job instanceof JobOutline.TrainingJob train) {
            tokens = train.tokens().map(Format::compact).orElse(Format.count(train.steps(), "step"));
            memory = train.peakMemoryGib()
                    .map(peak -> Format.number(peak) + " of "
                            + Format.number(
                                    result.deployment().instance().gpuMemory().gib()) + " GiB")
                    .orElse("not known");
        }
        return List.of(job.name(), tokens, Format.count(job.nodes()), memory);
    }

    private static List<String> row(String first, Stream<String> middle, @Nullable String last) {
        return Stream.of(Stream.of(first), middle, Stream.ofNullable(last))
                .flatMap(cells -> cells)
                .toList();
    }
}
