package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.DueDates;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Works out what a plan is charged. */
public final class Tariffs {
    private Tariffs() {}

    public static Tariff of(Scenario scenario, Plan plan) {
        Site site = plan.site();
        Prices prices = site.prices();
        Map<CostLine, Money> hourly = new EnumMap<>(CostLine.class);
        Map<CostLine, Money> fixed = new EnumMap<>(CostLine.class);
        hourly.put(CostLine.ON_DEMAND, prices.node(PurchaseKind.ON_DEMAND));
        if (plan.purchase().uses(PurchaseKind.SPOT)) {
            hourly.put(CostLine.SPOT, prices.node(PurchaseKind.SPOT));
        }
        fixed.put(CostLine.RESERVATION, plan.purchase().upfront());
        plan.config().storage().ifPresent(storage -> {
            Money perHour = storagePerHour(prices, storage);
            hourly.put(CostLine.STORAGE, perHour);
            fixed.put(
                    CostLine.STORAGE, perHour.times(Seconds.of(storage.storage().keptAfter()) / Seconds.HOUR));
        });
        prices.others().forEach((line, price) -> {
            switch (line) {
                case EBS ->
                    hourly.put(line, price.rate().times(site.cluster().volume().gib() / Tariff.HOURS_PER_MONTH));
                case ARCHIVE ->
                    fixed.put(
                            line,
                            price.rate()
                                    .times(archived(site).gib()
                                            * Seconds.of(
                                                    site.storage().orElseThrow().archive())
                                            / Seconds.HOUR
                                            / Tariff.HOURS_PER_MONTH));
                default -> hourly.put(line, price.rate());
            }
        });
        hourly.replaceAll(prices::net);
        fixed.replaceAll(prices::net);
        fixed.put(CostLine.EXTRAS, scenario.accounting().extrasTotal());
        // What is spent has been paid for, so no later exchange rate changes it.
        scenario.progress()
                .ifPresent(progress ->
                        fixed.put(CostLine.SPENT, Money.local(progress.spent().usd())));
        return new Tariff(hourly, fixed, scenario.accounting(), dueDates(scenario, plan));
    }

    /**
     * A fee is paid when its reservation is bought. That is taken to be at the scenario's start, or on the day that the
     * reservation goes on sale if that is later. An extension that is not yet quoted is bought as it begins.
     */
    public static Instant feeDue(Scenario scenario, Plan plan, Reservation bought) {
        Instant onSale = bought.quoted()
                ? scenario.start()
                : bought.extension()
                        ? bought.start()
                        : bought.start()
                                .minus(plan.site()
                                        .platform()
                                        .rules(bought.kind())
                                        .longestLead());
        return Collections.max(List.of(scenario.start(), onSale));
    }

    private static DueDates dueDates(Scenario scenario, Plan plan) {
        return new DueDates(
                scenario.start(),
                plan.purchase().toBuy().stream()
                        .map(bought -> new DueDates.Instalment(feeDue(scenario, plan, bought), bought.upfront()))
                        .toList(),
                plan.site()
                        .storage()
                        .map(storage -> Map.of(
                                CostLine.STORAGE,
                                Seconds.of(storage.keptAfter()),
                                CostLine.ARCHIVE,
                                Seconds.of(storage.archive())))
                        .orElse(Map.of()));
    }

    /** Before any discount. A price list's GB is a GiB. */
    public static Money storagePerHour(Prices prices, FileSystem storage) {
        return prices.storage(storage.tier()).times(storage.capacityGib() / Tariff.HOURS_PER_MONTH);
    }

    /** The last checkpoint of each job. */
    private static DataSize archived(Site site) {
        return new DataSize(site.trainingJobs().stream()
                .mapToDouble(job -> site.copiesOf(job)
                        * job.checkpointBytes().map(Uncertain::median).orElse(0.0))
                .sum());
    }
}
