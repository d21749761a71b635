package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.scenario.Exclusion;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** All candidate plans, as a tree that is grown only where it is visited: shapes, their drafts, their purchases. */
final class Space {
    private final List<Shape> shapes = new ArrayList<>();
    private final List<Exclusion> excluded = new ArrayList<>();
    private final IdentityHashMap<Site, List<Optional<FileSystem>>> storage = new IdentityHashMap<>();
    private final IdentityHashMap<Site, Purchases> purchases = new IdentityHashMap<>();
    private final Map<Shape, List<Draft>> drafts = new HashMap<>();
    private final Map<Draft, List<Candidate>> candidates = new HashMap<>();

    /** Throws where the scenario allows no plan at all. */
    Space(Scenario scenario, Speeds speeds, Workers workers) {
        excluded.addAll(scenario.unusable());
        List<Shape> sized = new ArrayList<>();
        for (Site site : scenario.sites()) {
            try {
                storage.put(site, FileSystems.of(site));
            } catch (InfeasibleException e) {
                excluded.add(new Exclusion(site.label(), e.key(), String.valueOf(e.getMessage())));
                continue;
            }
            purchases.put(site, new Purchases(scenario, site));
            Shapes found = new Shapes(scenario, site, speeds, workers);
            sized.addAll(found.found());
            excluded.addAll(found.excluded());
        }
        List<List<Draft>> listed = workers.map(
                sized,
                shape -> new Drafts(shape, scenario.stepsDone())
                        .list(Objects.requireNonNull(storage.get(shape.site()))));
        for (int i = 0; i < sized.size(); i++) {
            admit(sized.get(i), listed.get(i));
        }
        if (shapes.isEmpty()) {
            // Where nothing allowed is on sale, on-demand stands in as the closest plan, and misses a limit.
            for (int i = 0; i < sized.size(); i++) {
                standIn(sized.get(i), listed.get(i));
            }
        }
    }

    List<Shape> shapes() {
        return shapes;
    }

    List<Exclusion> excluded() {
        return excluded;
    }

    Purchases purchases(Site site) {
        return Objects.requireNonNull(purchases.get(site));
    }

    List<Draft> drafts(Shape shape) {
        return Objects.requireNonNull(drafts.get(shape));
    }

    List<Candidate> candidates(Shape shape, Draft draft) {
        return candidates.computeIfAbsent(
                draft,
                key -> purchases(shape.site()).of(draft).stream()
                        .map(purchase -> new Candidate(shape, draft, purchase))
                        .toList());
    }

    List<Candidate> candidates(List<Shape> among) {
        return among.stream()
                .flatMap(shape -> drafts(shape).stream().flatMap(draft -> candidates(shape, draft).stream()))
                .toList();
    }

    /** About how many candidates the shapes hold, without making them all. */
    long size(List<Shape> among) {
        return among.stream()
                .mapToLong(shape -> (long) drafts(shape).size()
                        * candidates(shape, drafts(shape).get(0)).size())
                .sum();
    }

    /** The reason to give where there is no shape: that of the size that came nearest to working. */
    InfeasibleException whyEmpty() {
        Exclusion last = excluded.get(excluded.size() - 1);
        if (last.key().equals("cluster.nodes")) {
            last = Exclusion.lastForMemory(excluded).orElse(last);
        }
        return new InfeasibleException(
                last.key(), (last.what().isEmpty() ? "" : "nothing can run. On " + last.what() + ", ") + last.reason());
    }

    private void admit(Shape shape, List<Draft> listed) {
        String what = Descriptions.size(shape.site(), shape.nodes());
        // What can be bought depends on the nodes held and on their market alone.
        Map<List<Object>, Boolean> onSale = new HashMap<>();
        List<Draft> buyable = listed.stream()
                .filter(draft -> onSale.computeIfAbsent(
                        List.of(draft.setup().spares(), draft.spot()),
                        key -> !candidates(shape, draft).isEmpty()))
                .toList();
        if (listed.isEmpty()) {
            excluded.add(new Exclusion(
                    what,
                    "failures.rate",
                    "the run is interrupted so often that it would never finish, or more than "
                            + Format.count(Drafts.MOST_INTERRUPTIONS)
                            + " times. Check failures.rate and the spot block, or save more often."));
        } else if (buyable.isEmpty()) {
            excluded.add(new Exclusion(
                    what,
                    "purchase",
                    "nothing that purchase.options, purchase.quota and the offerings allow holds that many nodes."));
        } else {
            shapes.add(shape);
            drafts.put(shape, buyable);
        }
    }

    private void standIn(Shape shape, List<Draft> listed) {
        listed.stream().filter(draft -> !draft.spot()).findFirst().ifPresent(draft -> {
            shapes.add(shape);
            drafts.put(shape, List.of(draft));
            candidates.put(
                    draft,
                    List.of(new Candidate(
                            shape,
                            draft,
                            Purchase.untilDone(
                                    PurchaseKind.ON_DEMAND, draft.setup().heldNodes()))));
        });
    }
}
