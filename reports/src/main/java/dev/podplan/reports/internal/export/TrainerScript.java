package dev.podplan.reports.internal.export;

import dev.podplan.engine.internal.workload.Framework;
import java.util.List;
import java.util.Optional;

/**
 * One version of one trainer, and how to make it run a job as planned. Its lines of shell may use {@code $weights},
 * {@code $saves} and {@code $STOP_AT}, which is when to save and exit with 0, in epoch seconds.
 */
sealed interface TrainerScript permits HuggingFace, Torchtitan, Megatron {

    /** Each rank has its own clock, and all must stop after the same step. */
    String TIME_IS_UP = """
            def time_is_up(device):
                late = torch.tensor(int(time.time() >= int(os.environ["STOP_AT"])), device=device)
                if torch.distributed.is_initialized():
                    torch.distributed.all_reduce(late)
                return late.item() > 0
            """;

    /** FSDP pre-training goes to torchtitan where the plan needs more than the Hugging Face Trainer offers, unless only that can run it. */
    static TrainerScript of(JobSettings job) {
        if (job.uses(Framework.MEGATRON)) {
            return new Megatron();
        }
        List<Command> plain =
                job.atEachSize().stream().map(new HuggingFace()::command).toList();
        if (!job.uses(Framework.FSDP) || !job.pretrains() || plain.stream().allMatch(Command::isComplete)) {
            return new HuggingFace();
        }
        boolean onlyPlainRuns = plain.stream().allMatch(Command::runs)
                && !job.atEachSize().stream().map(new Torchtitan()::command).allMatch(Command::runs);
        return onlyPlainRuns ? new HuggingFace() : new Torchtitan();
    }

    /** With the version that the flags are for. */
    String label(JobSettings job);

    Command command(JobSettings job);

    /** What it expects to find in {@code $weights}. */
    String weights(JobSettings job);

    /** Shell that prints the step of each complete save, and nothing where there is none. */
    String savedSteps();

    /** Python that goes around the trainer, where no flag makes it save and stop at a time. It is run as {@code $saves/run}. */
    Optional<String> wrapper();

    /** Shell that each node runs just before the launcher. */
    default List<String> inEachStart() {
        return List.of();
    }
}
