package dev.podplan.engine.internal.market;

import io.jenetics.EliteSelector;
import io.jenetics.GaussianMutator;
import io.jenetics.Genotype;
import io.jenetics.IntegerChromosome;
import io.jenetics.IntegerGene;
import io.jenetics.Mutator;
import io.jenetics.TournamentSelector;
import io.jenetics.UniformCrossover;
import io.jenetics.engine.Engine;
import io.jenetics.util.RandomRegistry;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Searches a zone that has too many sets to go through, with Jenetics. A genome is an order of some pieces, and stands for the
 * cheapest set that comes of adding them in that order, so that nearly every genome meets the limits. Whatever it visits
 * goes to the judge, and it stays on the calling thread under one seeded generator, which makes it repeatable.
 */
final class SetEvolution {
    private static final int POPULATION = 40;
    private static final int ELITE = 2;

    /** Room in a genome beyond the pieces of the largest seed. */
    private static final int SPARE_GENES = 12;

    /** How readily a piece gives way to any other, and to one of about its price. */
    private static final double MUTATION = 0.1;

    private static final double NEAR_MUTATION = 0.3;

    private final SetSearch search;
    private final SetSearch.Judge judge;
    private final List<List<Piece>> seeds;
    private final Genotype<IntegerGene> genome;

    /** {@code seeds} are good sets to begin from. */
    SetEvolution(SetSearch search, SetSearch.Judge judge, List<List<Piece>> seeds) {
        this.search = search;
        this.judge = judge;
        this.seeds = seeds;
        int genes = SPARE_GENES + seeds.stream().mapToInt(List::size).max().orElse(0);
        this.genome = Genotype.of(IntegerChromosome.of(0, search.pieces().size()), genes);
    }

    /** Returns the lowest cost found by trying at most so many genomes, while it is allowed to go on. */
    double evolve(long seed, int genomes, BooleanSupplier mayGoOn) {
        double[] cheapest = {Double.POSITIVE_INFINITY};
        int[] tried = {0};
        Engine<IntegerGene, Double> engine = Engine.builder(
                        (Genotype<IntegerGene> genotype) -> {
                            double cost = tried[0]++ < genomes ? cost(genotype) : Double.POSITIVE_INFINITY;
                            cheapest[0] = Math.min(cheapest[0], cost);
                            return cost;
                        },
                        genome)
                .minimizing()
                .populationSize(POPULATION)
                .offspringSelector(new TournamentSelector<>(3))
                .survivorsSelector(new EliteSelector<>(ELITE, new TournamentSelector<IntegerGene, Double>(2)))
                .alterers(
                        new UniformCrossover<>(0.3, 0.5), new Mutator<>(MUTATION), new GaussianMutator<>(NEAR_MUTATION))
                .executor(Runnable::run)
                .build();
        RandomRegistry.using(
                new SplittableRandom(seed),
                random -> engine.stream(seeds.stream()
                                .limit(POPULATION / 2)
                                .map(this::genes)
                                .toList())
                        .limit(generation -> tried[0] < genomes && mayGoOn.getAsBoolean())
                        .limit(genomes)
                        .forEach(generation -> {}));
        return cheapest[0];
    }

    int genes() {
        return genome.length();
    }

    private double cost(Genotype<IntegerGene> genotype) {
        return search.cheapestPrefix(
                genotype.stream()
                        .mapToInt(chromosome -> chromosome.gene().intValue())
                        .toArray(),
                judge);
    }

    private Genotype<IntegerGene> genes(List<Piece> set) {
        Genotype<IntegerGene> random = genome.newInstance();
        return Genotype.of(IntStream.range(0, random.length())
                .mapToObj(i -> i < set.size()
                        ? IntegerChromosome.of(
                                random.get(i).gene().newInstance(search.pieces().indexOf(set.get(i))))
                        : random.get(i))
                .toList());
    }
}
