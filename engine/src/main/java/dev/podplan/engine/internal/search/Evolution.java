package dev.podplan.engine.internal.search;

import io.jenetics.DoubleChromosome;
import io.jenetics.DoubleGene;
import io.jenetics.EliteSelector;
import io.jenetics.GaussianMutator;
import io.jenetics.Genotype;
import io.jenetics.Mutator;
import io.jenetics.Selector;
import io.jenetics.TournamentSelector;
import io.jenetics.UniformCrossover;
import io.jenetics.engine.Engine;
import io.jenetics.engine.Evaluator;
import io.jenetics.ext.moea.NSGA2Selector;
import io.jenetics.ext.moea.Vec;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Explores a space too large to enumerate, with Jenetics. Whatever it visits stays in the scorer, so the search is
 * judged by all that it saw and not by its last population.
 *
 * <p>Evolution stays on the calling thread under one seeded generator, and only scoring goes to other threads; Jenetics
 * is not repeatable otherwise.
 */
final class Evolution {
    private static final int POPULATION = 48;
    private static final int ELITE = 3;
    private static final int GENERATIONS = 40;
    /** A plan met again costs nothing, so the budget is in plans scored. */
    private static final int MOST_VISITS = 700;

    private static final int SCANNED_SIZES = 4;

    /** A size, one of its configurations and one of that configuration's purchases, each as a place from 0 to 1 along its list. */
    private static final Genotype<DoubleGene> GENES =
            Genotype.of(DoubleChromosome.of(Collections.nCopies(3, DoubleGene.of(0, 0, 1))));

    private final SearchSpace space;
    private final List<ClusterSize> clusterSizes;
    private final Scorer scorer;

    /** Orders plans for selection: those that meet the limits by cost, then the rest by how near they come. */
    private record Fitness(Score score) implements Comparable<Fitness> {
        @Override
        public int compareTo(Fitness other) {
            return Ranking.CHEAPEST_FEASIBLE.compare(score, other.score);
        }
    }

    Evolution(SearchSpace space, List<ClusterSize> clusterSizes, Scorer scorer) {
        this.space = space;
        this.clusterSizes = clusterSizes;
        this.scorer = scorer;
    }

    /** Seeks the cheapest plan that meets the limits. Evolution finds the best sizes, and each is then scanned. */
    void seekCheapest(List<Score> seeds, long seed) {
        evolve(
                Fitness::new,
                new TournamentSelector<>(2),
                new EliteSelector<>(ELITE, new TournamentSelector<DoubleGene, Fitness>(2)),
                seeds,
                seed);
        for (List<Score> leading :
                Search.byClusterSize(scorer.all().stream()
                                .sorted(Ranking.CHEAPEST_FEASIBLE)
                                .toList())
                        .stream()
                        .limit(SCANNED_SIZES)
                        .toList()) {
            scan(leading.get(0));
        }
    }

    /** Scores every purchase of the plan's configuration, and of the likeliest configuration of its size. */
    private void scan(Score found) {
        ClusterSize clusterSize = found.candidate().clusterSize();
        Stream.of(found.candidate().estimate(), space.estimates(clusterSize).get(0))
                .forEach(estimate -> scorer.score(space.candidates(clusterSize, estimate)));
    }

    /** Seeks the plans that no other beats on both cost and time. NSGA-II finds their sizes, and each is then scanned. */
    void seekFrontier(List<Score> seeds, long seed) {
        Function<Score, Vec<double[]>> objectives = score -> {
            double penalty = score.admissible() ? 1 : 10 - score.admissibleMargin();
            return Vec.of(score.cost() * penalty, score.hours() * penalty);
        };
        evolve(objectives, NSGA2Selector.ofVec(), NSGA2Selector.ofVec(), seeds, seed);
        List<Score> admissible = scorer.all().stream().filter(Score::admissible).toList();
        Ranking.frontier(admissible, Score::cost, Score::hours, 1).forEach(this::scan);
    }

    private <C extends Comparable<? super C>> void evolve(
            Function<Score, C> fitness,
            Selector<DoubleGene, C> parents,
            Selector<DoubleGene, C> survivors,
            List<Score> seeds,
            long seed) {
        Evaluator<DoubleGene, C> evaluator = population -> {
            List<Score> scores = scorer.score(population.stream()
                    .map(member -> candidate(member.genotype()))
                    .toList());
            return IntStream.range(0, scores.size())
                    .mapToObj(i -> population.get(i).withFitness(fitness.apply(scores.get(i))))
                    .collect(ISeq.toISeq());
        };
        Engine<DoubleGene, C> engine = new Engine.Builder<>(evaluator, GENES)
                .minimizing()
                .populationSize(POPULATION)
                .offspringSelector(parents)
                .survivorsSelector(survivors)
                .alterers(new UniformCrossover<>(0.3, 0.5), new GaussianMutator<>(0.3), new Mutator<>(0.1))
                .executor(Runnable::run)
                .build();
        List<Genotype<DoubleGene>> first = seeds.stream()
                .limit(POPULATION / 2)
                .map(score -> genes(score.candidate()))
                .toList();
        int enough = scorer.count() + MOST_VISITS;
        RandomRegistry.using(
                new SplittableRandom(seed),
                random -> engine.stream(first)
                        .limit(generation -> scorer.count() < enough)
                        .limit(GENERATIONS)
                        .forEach(generation -> {}));
    }

    private Candidate candidate(Genotype<DoubleGene> genotype) {
        ClusterSize clusterSize = pick(clusterSizes, genotype, 0);
        return pick(space.candidates(clusterSize, pick(space.estimates(clusterSize), genotype, 1)), genotype, 2);
    }

    private Genotype<DoubleGene> genes(Candidate candidate) {
        ClusterSize clusterSize = candidate.clusterSize();
        return Genotype.of(DoubleChromosome.of(
                place(clusterSizes, clusterSize),
                place(space.estimates(clusterSize), candidate.estimate()),
                place(space.candidates(clusterSize, candidate.estimate()), candidate)));
    }

    private static <T> T pick(List<T> items, Genotype<DoubleGene> genotype, int gene) {
        return items.get(Math.min(
                items.size() - 1, (int) (genotype.chromosome().get(gene).doubleValue() * items.size())));
    }

    private static <T> DoubleGene place(List<T> items, T item) {
        int index = Math.max(0, items.indexOf(item));
        return DoubleGene.of((index + 0.5) / items.size(), 0, 1);
    }
}
