package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads an offering or an owned plan that a scenario gives itself, in place of a file of AWS's replies. */
final class InlineOfferings {
    private InlineOfferings() {}

    /** Empty where it has a problem. One with a single block may give that block's keys among its own. */
    static Optional<Offering> read(Section item, boolean owned, SiteReading reading) {
        int problems = item.problems().list().size();
        String instance = item.optional("instance", Words.TEXT).orElse("");
        String region = item.optional("region", Words.TEXT).orElse("");
        boolean extension = item.optional("extension", Words.BOOLEAN).orElse(false);
        List<Offering.Block> blocks = new ArrayList<>();
        for (Section block : item.has("blocks") ? item.sections("blocks") : List.of(item)) {
            Optional<Integer> nodes = extension
                    ? block.optional("nodes", SiteReading.NODES).or(() -> Optional.of(0))
                    : block.required("nodes", SiteReading.NODES, "Give the nodes that it holds.");
            String type = block.optional("instance", Words.TEXT).orElse(instance);
            String zone = block.optional("zone", Words.TEXT).orElse("");
            SegmentsReader.span(block, reading, owned)
                    .ifPresent(span -> nodes.ifPresent(count -> blocks.add(new Offering.Block(
                            type.isEmpty() ? "" : Subject.instance(type), count, span.start(), span.end(), zone))));
        }
        Offering offering = new Offering(
                (owned ? item.optional("id", Words.TEXT) : item.required("id", Words.TEXT, "Give the offering's id."))
                        .orElse(""),
                item.optional(
                                "kind",
                                Words.oneOf(PurchaseKind.class)
                                        .where(PurchaseKind::isReservation, "is not a kind of reservation."))
                        .or(() -> reading.platform().platform().reservations().keySet().stream()
                                .findFirst())
                        .orElse(PurchaseKind.TRAINING_PLAN),
                owned ? Offering.Standing.OWNED : extension ? Offering.Standing.EXTENSION : Offering.Standing.FOR_SALE,
                item.list("target", Words.TEXT),
                item.optional("upfront", reading.amounts().total()),
                item.optional("currency", Words.TEXT).orElse("USD"),
                blocks,
                Optional.of(region).filter(name -> !name.isEmpty()),
                Optional.empty());
        return item.problems().list().size() == problems ? Optional.of(offering) : Optional.empty();
    }

    /** Records an offering under a key, in the form that {@link #read} takes, so that plan.yaml stands without its files. */
    static void record(Offering offering, SiteReading reading, String key) {
        Map<String, String> values = new LinkedHashMap<>();
        values.put("id", offering.id());
        values.put("kind", Format.word(offering.kind()));
        values.put("extension", offering.standing() == Offering.Standing.EXTENSION ? "true" : "");
        values.put("target", String.join(", ", offering.targets()));
        values.put("region", offering.region().orElse(""));
        values.put("upfront", offering.fee().map(reading.amounts()::written).orElse(""));
        values.put(
                "currency",
                offering.currency().equals("USD")
                        ? ""
                        : offering.currency().isEmpty() ? "unknown" : offering.currency());
        for (int i = 0; i < offering.blocks().size(); i++) {
            Offering.Block block = offering.blocks().get(i);
            String prefix = offering.blocks().size() == 1 ? "" : "blocks." + (i + 1) + ".";
            values.put(prefix + "instance", block.instance());
            values.put(prefix + "nodes", block.nodes() == 0 ? "" : Integer.toString(block.nodes()));
            values.put(prefix + "start", block.start().toString());
            values.put(prefix + "end", block.end().toString());
            values.put(prefix + "zone", block.zone());
        }
        values.values().removeIf(String::isEmpty);
        values.forEach((name, value) ->
                reading.root().record(List.of((key + "." + name).split("\\.", -1)), value, Origin.QUOTED));
    }
}
