package dev.podplan.scenarios.internal.configs;

import static dev.podplan.engine.internal.Warnings.assertWarns;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row has a warning's code, the fact that it must give, and the input that provokes it. {@code ~} ends a line. */
class ImportWarningsTest {
    private static final String SCRIPT = """
            #!/bin/bash
            #SBATCH --nodes=2
            srun --auto-resume=1 torchrun --nproc_per_node 8 sft.py --model_name_or_path meta-llama/Llama-3.2-1B \\
              --per_device_train_batch_size 2 --max_length 1024 --max_steps 5000 --save_steps 100 --save_total_limit 2
            """;

    private static final String CLUSTER = """
            {"ClusterName": "c", "InstanceGroups": [
              {"InstanceGroupName": "workers", "InstanceType": "ml.p5.48xlarge", "InstanceCount": 2}]}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            trial-length        | runs only 10 steps                  | 5000                 | 10
            needed              | --tokens                            | --max_steps 5000     | ``
            gpus-per-node       | on 4 GPUs a node, but a node has 8  | node 8               | node 4
            late-directive      | after its first command             | #SBATCH              | set -e~#SBATCH
            several-commands    | also trains on line 3               | srun                 | python sft.py --model_name_or_path meta-llama/Llama-3.2-1B --max_steps 5 --per_device_train_batch_size 1~srun
            stray-flags         | has flags on line 5                 | --save_steps         | ~--save_steps
            tasks-times-workers | 64 processes a node                 | srun                 | srun --ntasks-per-node=8
            no-auto-resume      | does not ask for auto-resume        | --auto-resume=1      | ``
            auto-resume-comment | only in an #SBATCH --comment        | srun --auto-resume=1 | #SBATCH --comment=auto-resume~srun
            local-checkpoints   | "/tmp/out", on the node's own disk  | --max_length         | --output_dir /tmp/out --max_length
            checkpoints-pile-up | sets no save_total_limit            | --save_total_limit 2 | ``
            save-interval       | does not save every so many steps   | --save_steps 100     | --save_strategy epoch
            objective-unknown   | model ("torchrun ppo.py"            | sft.py               | ppo.py
            not-understood      | "use_galore"                        | --max_length         | --use_galore true --max_length
            unresolved          | $LENGTH                             | 1024                 | $LENGTH
            conditional         | changes N under conditions          | srun --auto-resume=1 torchrun --nproc_per_node 8 | N=8; [ -f debug ] && N=1~srun torchrun --nproc_per_node $N
            file-not-given      | zero.json                           | --max_length         | --deepspeed zero.json --max_length
            needs-recompute     | run out of GPU memory               | --max_length 1024    | --max_length 32768 --use_liger_kernel
            does-not-plan       | on line                             | 3.2-1B               | 3.1-405B --deepspeed_stage 0
            """)
    void aboutAJobScript(String code, String fact, String text, String replacement) throws IOException {
        assertWarns(draft(SCRIPT.replace(text, replacement), CLUSTER).warnings(), code, fact);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            idle-nodes         | has 3 nodes, but           | : 2   | : 3
            scaled-to-zero     | has no nodes               | : 2   | : 0
            not-a-gpu          | ml.trn1.32xlarge has no GPUs | p5.48 | trn1.32
            no-node-recovery   | NodeRecovery is None       | "c",  | "c", "NodeRecovery": "None",
            deep-health-checks | about 2 hours              | : 2   | : 2, "OnStartDeepHealthChecks": ["InstanceStress"]
            plan-held          | names a training plan      | : 2   | : 2, "TrainingPlanArn": "arn:aws:sagemaker:us-east-1:111122223333:training-plan/a"
            mixed-purchase     | mixes spot and other nodes | : 2}  | : 1}, {"InstanceGroupName": "spot", "InstanceType": "ml.p5.48xlarge", "InstanceCount": 1, "CapacityRequirements": {"Spot": {}}}
            groups-left-out    | ml.g5.xlarge               | : 2}  | : 2}, {"InstanceGroupName": "notebooks", "InstanceType": "ml.g5.xlarge", "InstanceCount": 1}
            several-plans      | its groups come to 4 nodes | : 2}  | : 2, "TrainingPlanArn": "a"}, {"InstanceGroupName": "more", "InstanceType": "ml.p5.48xlarge", "InstanceCount": 2, "TrainingPlanArn": "b"}
            files-disagree     | The files disagree on      | : 2   | : 1
            """)
    void aboutACluster(String code, String fact, String text, String replacement) throws IOException {
        assertWarns(draft(SCRIPT, CLUSTER.replace(text, replacement)).warnings(), code, fact);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            adapters-off          | does not switch LoRA on            | stage: sft~finetuning_type: full~lora_rank: 16~cutoff_len: 1024
            no-trainer-flags      | none of the trainer's settings     | #!/bin/bash~#SBATCH --nodes=2~srun ./train.sh
            not-given             | No file gives                      | #!/bin/bash~#SBATCH --nodes=2~srun ./train.sh
            batch-does-not-divide | batch of 24 does not divide into micro-batches of 2 on 16 | #!/bin/bash~#SBATCH --nodes=2~torchrun --nproc_per_node 8 pretrain_gpt.py --micro-batch-size 2 --global-batch-size 24
            misnamed-model        | calls the model "llama-70b"        | run: {name: llama-70b}~trainer: {num_nodes: 1}~model: {global_batch_size: 8, num_layers: 32, hidden_size: 4096, ffn_hidden_size: 14336, num_attention_heads: 32, vocab_size: 32000}
            not-on-aws            | runs on "gcp"                      | resources: {cloud: gcp, accelerators: "H100:8"}~num_nodes: 2~run: python train.py
            batch-global          | "64" is the global batch           | training_config: {training_args: {train_batch_size: 64}}
            batch-per-gpu         | "2" is per GPU                     | model: {train_batch_size: 2}
            checkpointless        | uses checkpointless training       | run: {model_type: hyperpod_checkpointless_nemo}~trainer: {num_nodes: 2}~data: {global_batch_size: 16}
            saves-off             | has checkpoints switched off       | trainer: {num_nodes: 2}~model: {global_batch_size: 16}~exp_manager: {checkpoint_callback_params: {save_top_k: 0}}
            unknown-setting       | distributed_type is "XLA"          | distributed_type: XLA
            repeated-key          | line 3: "max_length"               | per_device_train_batch_size: 1~max_length: 1024~max_length: 2048
            parameter-default     | Its default of "4" is used         | Parameters: {Count: {Default: 4}}~Resources:~  C:~    Type: AWS::SageMaker::Cluster~    Properties:~      InstanceGroups:~        - {InstanceGroupName: w, InstanceType: ml.p5.48xlarge, InstanceCount: !Ref Count}
            """)
    void aboutOneFile(String code, String fact, String file) throws IOException {
        assertWarns(draft(file).warnings(), code, fact);
    }

    @Test
    void aboutAFileSystem() throws IOException {
        String small = "{\"StorageCapacity\": 1200, \"LustreConfiguration\": {\"DeploymentType\": \"PERSISTENT_2\"}}";

        assertWarns(
                draft(SCRIPT.replace("3.2-1B", "3.1-70B"), small).warnings(), "volume-too-small", "FSx has 1200GiB");
    }

    private Drafted draft(String... texts) throws IOException {
        return Drafted.of(
                folder, Stream.of(texts).map(text -> text.replace('~', '\n')).toArray(String[]::new));
    }
}
