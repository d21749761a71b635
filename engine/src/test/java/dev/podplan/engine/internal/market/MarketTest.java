package dev.podplan.engine.internal.market;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.RandomMarkets;
import dev.podplan.engine.internal.ScenarioSketch;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.market.SetSearch.Judge;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.ClosedForm;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The arithmetic against the simulator, the bound against the sets, and evolution against chance. */
class MarketTest {
    /** One zone of a random market, with all that the search works with. */
    private static final class Zone {
        final Scenario scenario;
        final RunModels models;
        final List<ClusterOption> options = new ArrayList<>();
        final List<RunTimes> clusters;
        final Arranger arranger;
        final CostBound bound;
        final ZoneSupply supply;

        Zone(long seed, int quotes, double spread, int times) {
            ScenarioSketch sketch = RandomMarkets.sketch(seed, spread, times)
                    .with(Assumption.ON_DEMAND_WAIT, 7200, 7200)
                    .buying(PurchaseKind.TRAINING_PLAN, PurchaseKind.ON_DEMAND)
                    .offered(RandomMarkets.quotes(seed, quotes, 1));
            scenario = sketch.scenario();
            models = new RunModels(scenario, new Speeds());
            for (int nodes : RandomMarkets.SIZES) {
                Plan plan = new Planner(Workers.single())
                        .likeliest(sketch.nodes(Choice.of(nodes))
                                .offered(List.of())
                                .scenario());
                options.add(new ClusterOption(
                        plan.config(),
                        (job, pace) -> 300 + (double) job.steps() * ClosedForm.mean(pace.stepSeconds())));
            }
            Site site = scenario.sites().get(0);
            Offerings offerings = new Offerings(scenario, site);
            clusters = FittedTimes.of(scenario, options, models, 2000, Workers.single());
            arranger = new Arranger(scenario, site, clusters);
            bound = new CostBound(scenario, clusters, offerings.sizes());
            supply = ZoneSupply.all(scenario, site, offerings, clusters).get(0);
        }

        Judge judge(Aim aim) {
            return new Judge() {
                @Override
                public double limit() {
                    return Double.POSITIVE_INFINITY;
                }

                @Override
                public double cost(ReservationSet set) {
                    return arranger.arrange(set, aim, Arranger.Care.LIKELY).stream()
                            .filter(score -> score.grade(aim) >= Quantiles.LIKELY)
                            .mapToDouble(RoughScore::cost)
                            .min()
                            .orElse(Double.POSITIVE_INFINITY);
                }
            };
        }

        Market market(long work) {
            return new Market(scenario, scenario.sites().get(0), options, models, 2000, work, Workers.single());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void everyArrangementCostsWhatTheSimulatorSaysAndNoLessThanItsBound(int seed) {
        Zone zone = new Zone(seed, 3, seed % 2 == 0 ? 1 : 1.3, 1);
        List<Piece> pieces = zone.supply.forSale();
        double least = zone.bound.of(
                pieces.stream().mapToDouble(zone.bound::netUsd).sum(),
                pieces.stream().mapToDouble(zone.bound::capacity).sum(),
                Aim.CHEAPEST);

        List<RoughScore> scores = zone.arranger.arrange(new ReservationSet(pieces), Aim.CHEAPEST, Arranger.Care.FULL);

        assertThat(scores).hasSizeGreaterThan(3).allSatisfy(score -> {
            Plan plan = new Plan(
                    score.arrangement().cluster().config(), score.arrangement().purchase(ScenarioSketch.START));
            Outcome simulated = Simulator.run(zone.models.of(plan), Draws.stratified(1, 200), Workers.single());
            assertThat(score.cost())
                    .as("%s", plan.purchase())
                    .isCloseTo(simulated.costUsd().mean(), withinPercentage(seed % 2 == 0 ? 0.05 : 0.5));
            assertThat(score.meets() == 0 ? least : score.cost()).isGreaterThan(least - 0.01);
        });
    }

    @Test
    void aSearchThatIsCutShortBoundsWhatItMissed() {
        Zone zone = new Zone(1, 40, 1.3, 1);
        Market whole = zone.market(Long.MAX_VALUE / 4);
        double optimum = whole.shortlist().stream()
                .map(plan -> Evaluation.of(zone.scenario, plan, zone.models, 2000, Workers.single()))
                .filter(Evaluation::assured)
                .mapToDouble(Evaluation::cost)
                .min()
                .orElseThrow();

        assertThat(whole.leastUnsearched(Aim.ASSURED)).isEmpty();
        assertThat(zone.market(1000).leastUnsearched(Aim.ASSURED).orElseThrow()).isBetween(0.9 * optimum, optimum);
    }

    /** The best sets have about six pieces of 300, which is far too many to go through. */
    @Test
    void evolutionBeatsRandomSearchOnTheSameBudget() {
        int genomes = 3000;
        int wins = 0;
        double saved = 0;
        for (int seed = 11; seed <= 20; seed++) {
            Zone zone = new Zone(seed, 300, 1.3, 3);
            SetSearch search = new SetSearch(zone.supply, zone.bound, Aim.ASSURED);
            Judge judge = zone.judge(Aim.ASSURED);
            SetEvolution evolution = new SetEvolution(search, judge, List.of());
            SplittableRandom random = new SplittableRandom(seed);

            double evolved = evolution.evolve(seed, genomes, () -> true);
            double drawn = IntStream.range(0, genomes)
                    .mapToDouble(i -> search.cheapestPrefix(
                            random.ints(evolution.genes(), 0, search.pieces().size())
                                    .toArray(),
                            judge))
                    .min()
                    .orElseThrow();

            wins += evolved < drawn ? 1 : 0;
            saved += (1 - evolved / drawn) / 10;
        }
        System.out.println("Evolution won " + wins + " of 10 markets, by " + saved + " on average");
        assertThat(wins).isGreaterThanOrEqualTo(8);
    }
}
