package dev.podplan.reports.internal.export;

import dev.podplan.engine.internal.hardware.Fabric;
import dev.podplan.engine.internal.result.Deployment;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.workload.Framework;
import dev.podplan.engine.internal.workload.Techniques;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A job's sbatch script or, for EKS, the command that its pods run. It does what the simulator takes a job to do: it
 * resumes from its newest save, starts again after a crash, and saves before its nodes go. Under Slurm all of that keeps
 * one job id, and it exits with 0 only when the training is done.
 */
record LaunchScript(JobSettings job, TrainerScript trainer, Timetable timetable) {
    /** On top of the step and the saves, for Megatron's whole minutes and for leaving. */
    private static final int SPARE_MINUTES = 3;

    private static final String NEXT_CUTOFF = """
            # Find the next cut-off. After the last one, there is no time limit.
            now=$(date +%s) next=0 cutoff=0 STOP_AT=$((now + 10 * 365 * 86400))
            for time in "${cutoffs[@]}"; do
              seconds=$(date -d "$time" +%s) || exit
              if ((seconds > now)); then
                cutoff=$seconds STOP_AT=$((seconds - margin_minutes * 60))
                break
              fi
              next=$((next + 1))
            done
            """;

    private static final String SIZE = """
            # Use the largest size that fits. Where the plan has more nodes by now, try for them again in an hour.
            for nodes in %s; do
              ((nodes > %s)) || break
            done
            if ((nodes < planned_nodes[next] && now + 3600 < STOP_AT)); then
              cutoff=0 STOP_AT=$((now + 3600))
            fi
            """;

    private static final String LOOP = """
            export STOP_AT nodes
            export -f train newest_save
            crashes=0
            while (($(newest_save) < steps && $(date +%%s) < STOP_AT)); do
              before=$(newest_save)
              %s
              status=$?
              if ((status == 0)); then
                (($(date +%%s) < STOP_AT)) && exit 0
                break
              fi
              (($(newest_save) > before)) && crashes=0
              if ((++crashes > retries)); then
                echo "podplan: giving up after $crashes crashes without a new save" >&2
                exit "$status"
              fi
              echo "podplan: crashed with status $status; retry $crashes of $retries, from step $(newest_save)" >&2
              sleep 30
            done
            (($(newest_save) >= steps)) && exit 0

            # The work is not done. Wait until the nodes have changed, so as not to start again on those that go.
            echo "podplan: stopped for a change of nodes, with step $(newest_save) of $steps saved" >&2
            now=$(date +%%s)
            ((now < cutoff)) && sleep $((cutoff - now))
            %sexit 75
            """;

    /** With the planned layouts, or with plain ones where only those make a script that works. */
    static LaunchScript of(JobSettings job, Timetable timetable) {
        List<LaunchScript> scripts = Stream.of(job, job.withPlainLayouts())
                .map(settings -> new LaunchScript(settings, TrainerScript.of(settings), timetable))
                .toList();
        return scripts.stream()
                .filter(script -> script.obstacles().isEmpty())
                .findFirst()
                .orElse(scripts.get(0));
    }

    boolean onSlurm() {
        return job.deployment().onSlurm();
    }

    String fileName() {
        return job.name() + (onSlurm() ? ".sbatch" : ".sh");
    }

    /** None where the script could not work. */
    Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        if (obstacles().isEmpty()) {
            files.put(fileName(), String.join("\n", header(), settings(), functions(), run()));
            commands().forEach(command -> files.putAll(command.files()));
        }
        return files;
    }

    /** What the plan counts on that no script of ours can give. */
    List<String> obstacles() {
        Command any = new Command()
                .obstacle(
                        job.deployment().instance().isTrainium(),
                        "a trainer on the Neuron SDK, since Trainium cannot run CUDA code")
                .obstacle(
                        job.modelled() && job.workload().rollouts().isPresent(),
                        "a trainer for GRPO, with an engine that generates the samples and your reward function")
                .obstacle(job.uses(Framework.NANOTRON), "nanotron's YAML file, since it takes no flags")
                .obstacle(
                        job.deployment().storage().isPresent() && !job.onLustre(),
                        "saves that go straight to S3, since the nodes share no file system");
        job.deployment()
                .upkeep()
                .recovery()
                .ifPresent(
                        recovery -> any.obstacle(
                                true,
                                recovery
                                        + " recovery, which takes the HyperPod training operator, a HyperPodPyTorchJob and hyperpodrun"));
        return any.obstacles().isEmpty()
                ? ofAll(Command::obstacles).stream()
                        .map(what -> what + ", for which podplan knows no flags of " + trainer.label(job))
                        .toList()
                : any.obstacles();
    }

    /** Where the script knowingly does something else than the plan, so that the plan's figures are not its own. */
    List<String> departures() {
        List<String> departures = new ArrayList<>();
        for (JobSettings sized : job.atEachSize()) {
            sized.substitute()
                    .ifPresent(plain -> departures.add("On " + Format.count(sized.nodes(), "node")
                            + " the plan has the layout "
                            + sized.size().layout().orElseThrow().describe()
                            + ", for which podplan knows no flags. The script has "
                            + plain.layout().describe() + ", whose steps should take "
                            + Format.percent(plain.slowdown()) + " of the planned time. For its cost, plan with `"
                            + HuggingFace.PLAIN_LAYOUT + "`."));
        }
        if (job.saveMode() == CheckpointMode.TIERED) {
            departures.add("The plan has tiered saves every "
                    + Format.count(job.plan().checkpoint().everySteps(), "step")
                    + ", which take AWS's checkpointing library in your code. The script saves to the file system every "
                    + Format.count(job.saveEvery(), "step") + ". For its cost, plan with `checkpoint: {mode: async}`.");
        }
        return departures;
    }

    /** How long before a cut-off the job begins to stop. */
    long marginMinutes() {
        double seconds = job.atEachSize().stream()
                .mapToDouble(sized -> sized.size().stopSeconds() * Math.max(1, sized.slowdown()))
                .max()
                .orElseThrow();
        return (long) Math.ceil(seconds / Seconds.MINUTE) + SPARE_MINUTES;
    }

    private boolean changesSize() {
        return job.run().sizes().size() > 1;
    }

    private String header() {
        List<String> lines = new ArrayList<>(List.of("#!/bin/bash"));
        if (onSlurm()) {
            int fewest = job.run().sizes().get(job.run().sizes().size() - 1).nodes();
            Stream.of(
                            "job-name=" + job.name(),
                            "partition=" + ClusterRequests.PARTITION,
                            "nodes=" + (changesSize() ? fewest + "-" : "") + job.nodes(),
                            "ntasks-per-node=1",
                            "exclusive",
                            "requeue",
                            "output=%x-%j.log",
                            "open-mode=append")
                    .forEach(flag -> lines.add("#SBATCH --" + flag));
        }
        lines.add("");
        lines.add("# Written by podplan, with flags for " + trainer.label(job) + ". Fill in each "
                + ClusterFiles.PLACEHOLDER + ", and add your Python environment, data and learning rate.");
        lines.add("# The plan expects about " + Format.duration(job.plan().stepSeconds())
                + " a step. Check that with podplan calibrate.");
        departures().forEach(departure -> lines.add("# Not as planned: " + departure));
        needs().forEach(need -> lines.add("# Yours to set up: " + need + "."));
        return lines(lines);
    }

    private List<String> needs() {
        Deployment.Upkeep upkeep = job.deployment().upkeep();
        Command any = new Command()
                .need(!job.onLustre(), "a file system that all the nodes share, since the plan has none")
                .need(
                        changesSize(),
                        "a trial that a save of one size loads on the others, with the data's position. Not every trainer can")
                .need(
                        job.modelled() && job.workload().techniques().routing() == Techniques.Routing.BALANCED,
                        "an even load on the experts, which the plan counts on. Forcing it is only for benchmarks")
                .need(
                        job.followsAnother(),
                        "converting the earlier job's last save into $weights, if this job builds on it. A sharded save or an adapter is not a model")
                .need(upkeep.savesAtNotice(), "a save when the notice for spot nodes comes")
                .need(
                        upkeep.scheduledNodes().isPresent(),
                        "a save and a new start at each change of the weekly schedule")
                .need(
                        !onSlurm(),
                        "a PyTorchJob of " + Format.count(job.nodes(), "pod")
                                + " that runs this with a node's GPUs and EFA devices each, annotated sagemaker.amazonaws.com/enable-job-auto-resume: \"true\","
                                + " in the namespace kubeflow or one that begins with hyperpod");
        return Stream.concat(ofAll(Command::needs).stream(), any.needs().stream())
                .toList();
    }

    private String settings() {
        List<String> lines = new ArrayList<>();
        if (!onSlurm()) {
            lines.add("# A pod starts in its image's folder, and the flags may name files next to this one.");
            lines.add("cd \"$(dirname \"$0\")\" || exit");
        }
        if (job.hasCopies()) {
            lines.add("# Pick the settings that tell the copies apart by this number.");
            lines.add("export copy=${1:?give the number of the copy}");
        }
        lines.add("# The starting weights, " + trainer.weights(job));
        lines.add("export weights=" + job.weightsFolder());
        lines.add("export saves=" + job.savesFolder());
        if (job.deployment().instance().fabric() == Fabric.EFA) {
            lines.add("export FI_PROVIDER=efa");
        }
        ofAll(Command::environment).forEach(assignment -> lines.add("export " + assignment));
        lines.addAll(List.of(
                "steps=" + job.plan().steps(),
                "retries=3 # in a row, without a new save between them",
                "",
                "# When nodes go or come. The job saves and stops some minutes before each.",
                "cutoffs=(" + spaced(timetable.cutoffs()) + ")",
                "# Editing this script does not reach a job that is submitted. To move a cut-off then, list them all in this file.",
                "[[ -f $saves/cutoffs ]] && read -r -d '' -a cutoffs < \"$saves/cutoffs\"",
                "margin_minutes=" + marginMinutes(),
                changesSize()
                        ? "planned_nodes=(" + spaced(timetable.nodes()) + ") # before each cut-off, and after the last"
                        : "nodes=" + job.nodes()));
        return lines(lines);
    }

    private String functions() {
        List<String> lines = new ArrayList<>(List.of(
                "newest_save() {",
                "  { echo 0; " + trainer.savedSteps() + "; } | sort -n | tail -n 1",
                "}",
                "",
                "train() {"));
        List<String> body = new ArrayList<>();
        if (onSlurm() && changesSize()) {
            body.add("((SLURM_NODEID < nodes)) || return 0");
        }
        body.addAll(trainer.inEachStart());
        body.addAll(launch());
        body.forEach(line -> lines.add("  " + line));
        lines.add("}");
        return lines(lines);
    }

    /** The flags that differ between the sizes are picked first. */
    private List<String> launch() {
        List<String> lines = new ArrayList<>();
        List<String> shared = new ArrayList<>(commands().get(0).flags());
        commands().forEach(command -> shared.retainAll(command.flags()));
        List<String> flags = new ArrayList<>(shared);
        if (ofAll(Command::flags).size() > shared.size()) {
            lines.add("case $nodes in");
            for (JobSettings sized : job.atEachSize()) {
                lines.add("  " + sized.nodes() + ") layout=(");
                trainer.command(sized).flags().stream()
                        .filter(flag -> !shared.contains(flag))
                        .forEach(flag -> lines.add("    " + flag));
                lines.add("  ) ;;");
            }
            lines.add("esac");
            flags.add("\"${layout[@]}\"");
        }
        if (onSlurm()) {
            lines.add("# After a node is replaced, Slurm's variables still list the old one.");
            lines.add("head=$(scontrol show hostnames \"$(squeue -h -j \"$SLURM_JOB_ID\" -o %N)\" | head -n 1)");
            flags.add(0, "--rdzv_backend=c10d --rdzv_id=\"$SLURM_JOB_ID\" --rdzv_endpoint=\"$head:29500\"");
        }
        lines.add("torchrun --nnodes=\"$nodes\" --nproc_per_node=" + job.gpusPerNode() + " \\");
        for (int i = 0; i < flags.size(); i++) {
            lines.add("  " + flags.get(i) + (i < flags.size() - 1 ? " \\" : ""));
        }
        return lines;
    }

    private String run() {
        List<String> parts = new ArrayList<>();
        // Each pod on EKS writes the wrapper, so it is renamed into place.
        trainer.wrapper().ifPresent(python -> parts.add("""
                # This goes around the trainer, and makes it save and stop when the time is up.
                mkdir -p "$saves" || exit
                cat > "$saves/run.$HOSTNAME" <<'PYTHON'
                %sPYTHON
                mv "$saves/run.$HOSTNAME" "$saves/run"
                """.formatted(python)));
        parts.add(NEXT_CUTOFF);
        if (changesSize()) {
            parts.add(SIZE.formatted(
                    spaced(job.run().sizes().stream()
                            .map(Deployment.Size::nodes)
                            .toList()),
                    onSlurm() ? "SLURM_JOB_NUM_NODES" : "PET_NNODES"));
        }
        parts.add(
                onSlurm()
                        ? LOOP.formatted(
                                "srun --auto-resume=1 --kill-on-bad-exit=1 bash -c train",
                                "scontrol requeue \"$SLURM_JOB_ID\"\n")
                        : LOOP.formatted("train", ""));
        return String.join("\n", parts);
    }

    private List<Command> commands() {
        return job.atEachSize().stream().map(trainer::command).toList();
    }

    private List<String> ofAll(Function<Command, List<String>> part) {
        return commands().stream().map(part).flatMap(List::stream).distinct().toList();
    }

    private static String spaced(List<?> values) {
        return values.stream().map(Object::toString).collect(Collectors.joining(" "));
    }

    private static String lines(List<String> lines) {
        return String.join("\n", lines) + "\n";
    }
}
