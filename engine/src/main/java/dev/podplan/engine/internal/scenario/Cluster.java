package dev.podplan.engine.internal.scenario;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.simulation.WeeklyHours;
import dev.podplan.engine.internal.units.DataSize;
import java.util.Optional;

/**
 * What a scenario says about the nodes.
 *
 * @param controller an instance type, or empty for none
 * @param volume the EBS volume of each node
 */
public record Cluster(
        Choice<Integer> nodes,
        Choice<Integer> spares,
        String controller,
        DataSize volume,
        Optional<Schedule> schedule) {
    /** In these hours only so many nodes work; at all other times the whole cluster does. */
    public record Schedule(WeeklyHours hours, int nodes) {}

    public Cluster withNodes(Choice<Integer> choice, Choice<Integer> spareChoice) {
        return new Cluster(choice, spareChoice, controller, volume, schedule);
    }
}
