package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one cluster could run on: the plans that it uses of those owned, and the pieces that may be added to them.
 *
 * @param mostNodes that may be reserved at one time
 */
record ZoneSupply(List<Piece> owned, List<Piece> forSale, int mostNodes) {
    /**
     * A cluster and its file system stay in one zone, so each zone has supplies of its own. It is never worth skipping one
     * owned plan for a later one, but it may be worth not waiting for the later ones. So a zone with two owned plans has three
     * supplies: with both, with the first, and with none.
     */
    static List<ZoneSupply> all(Scenario scenario, Site site, Offerings offerings, List<RunTimes> clusters) {
        PurchaseOptions options = site.purchaseOptions();
        int mostNodes = site.platform().reservations().values().stream()
                .mapToInt(rules -> Math.min(rules.mostNodes(), options.quota(rules.kind())))
                .max()
                .orElse(0);
        List<List<Reservation>> quotes = offerings.usable();
        List<String> zones = Stream.concat(offerings.owned().stream(), quotes.stream())
                .flatMap(blocks -> blocks.get(0).zone().stream())
                .distinct()
                .toList();
        record Choice(List<List<Reservation>> owned, List<List<Reservation>> quotes) {}
        Set<Choice> choices = new LinkedHashSet<>();
        for (String zone : zones.isEmpty() ? List.of("") : zones) {
            List<List<Reservation>> owned = offerings.owned().stream()
                    .filter(blocks -> Offerings.inZone(blocks.get(0), zone))
                    .toList();
            for (int used = owned.size(); used >= 0; used--) {
                List<List<Reservation>> first = owned.subList(0, used);
                choices.add(new Choice(
                        first,
                        quotes.stream()
                                .filter(blocks -> Offerings.inZone(blocks.get(0), zone)
                                        && (!blocks.get(0).extension() || extendsOneOf(blocks.get(0), first)))
                                .toList()));
            }
        }
        return choices.stream()
                .map(choice -> {
                    List<Piece> owned = choice.owned().stream()
                            .map(blocks -> Piece.of(scenario, site, blocks))
                            .toList();
                    return new ZoneSupply(
                            owned,
                            options.supply() instanceof Supply.Estimated
                                    ? new Estimates(scenario, site, owned, clusters, mostNodes).pieces()
                                    : choice.quotes().stream()
                                            .map(blocks -> Piece.of(scenario, site, blocks))
                                            .toList(),
                            mostNodes);
                })
                .filter(supply -> !supply.owned().isEmpty() || !supply.forSale().isEmpty())
                .toList();
    }

    /** The owned plans with more pieces; empty where that is more nodes at once than may be reserved. */
    Optional<ReservationSet> with(List<Piece> bought) {
        List<Piece> all = new ArrayList<>(owned);
        all.addAll(bought);
        return Optional.of(new ReservationSet(all)).filter(set -> set.mostNodes() <= mostNodes);
    }

    private static boolean extendsOneOf(Reservation extension, List<List<Reservation>> plans) {
        return plans.stream()
                .flatMap(List::stream)
                .anyMatch(block -> block.end().equals(extension.start()) && block.nodes() == extension.nodes());
    }
}
