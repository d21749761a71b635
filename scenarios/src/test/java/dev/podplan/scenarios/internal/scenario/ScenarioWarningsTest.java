package dev.podplan.scenarios.internal.scenario;

import static dev.podplan.engine.internal.Warnings.assertWarns;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.prices.PriceBook;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row has a warning's code, the fact that it must give, and the settings that provoke it, joined by {@code &}. */
class ScenarioWarningsTest {
    private static final ScenarioReader READER =
            new ScenarioReader(PriceBook.bundled(), Instant.parse("2026-12-25T09:00:00Z"));
    private static final Planner PLANNER = new Planner(Workers.single());

    /** 100 hours of training on 4 nodes, with nothing else to pay for or to wait for. */
    private static final String TIMED = """
            start: 2027-01-11T11:30Z
            runs: 4
            jobs:
              - name: j
                steps: 36000
                measured: {nodes: 4, step_time: 10s}
                checkpoint: {every: 360 steps, mode: sharded, save_time: 0s, load_time: 0s}
            cluster: {nodes: 4, spares: 0, controller: none, setup_time: 0}
            storage: none
            failures: {rate: 0, restart: 0}
            """;

    private static final String MODELLED = """
            start: 2027-01-11T11:30Z
            runs: 4
            jobs:
              - name: j
                model: llama-3.1-8b
                tokens: 5B
                sequence_length: 8192
                global_batch: 512
                checkpoint: {every: 100 steps, mode: sharded}
                layout: {tp: 1, pp: 1, cp: 1}
            cluster: {nodes: 4, spares: 0}
            storage: {throughput: 250, capacity: 2.4TiB}
            """;

    @Test
    void whatIsNotProvokedIsNotSaid() {
        assertThat(warnings(TIMED, "seed=1")).extracting(Warning::code).containsExactly("capacity-not-assured");
        assertThat(warnings(MODELLED, "seed=1"))
                .extracting(Warning::code)
                .isSubsetOf("capacity-not-assured", "decisions-filled");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            capacity-not-assured     | on-demand nodes are often not to be had | seed=1
            estimated-plan           | is an estimate, not a quote             | purchase.options=training-plan
            exact-step-time          | rests on an exact step_time             | purchase.options=training-plan
            not-yet-on-sale          | cannot be bought before 2027-01-15      | purchase={options: training-plan, lead_time: 60d}
            credit-for-fee           | many exclude upfront fees               | purchase.options=training-plan & credits=[{amount: $1000}]
            credit-expired           | Activate expires before the run starts  | credits=[{name: Activate, amount: $1000, expires: 2027-01-05}]
            reservation-starts-early | begins 24 h before                      | purchase.segments=[{kind: training-plan, nodes: 4, start: 2027-01-10T11:30Z, end: 2027-01-17T11:30Z, upfront: estimate}]
            size-not-sold            | of 5 nodes                              | purchase.segments=[{kind: training-plan, nodes: 5, start: 2027-01-11T11:30Z, end: 2027-01-17T11:30Z, upfront: $39000}]
            plans-side-by-side       | takes 2 reservations side by side       | purchase.segments=[{kind: training-plan, nodes: 2, start: 2027-01-11T11:30Z, end: 2027-01-17T11:30Z, upfront: estimate}, {kind: training-plan, nodes: 2, start: 2027-01-11T11:30Z, end: 2027-01-18T11:30Z, upfront: estimate}]
            several-zones            | in different zones                      | purchase.segments=[{kind: training-plan, nodes: 4, zone: us-east-1a, start: 2027-01-11T11:30Z, end: 2027-01-13T11:30Z, upfront: estimate}, {kind: training-plan, nodes: 4, zone: us-east-1b, start: 2027-01-13T11:30Z, end: 2027-01-18T11:30Z, upfront: estimate}]
            segment-too-small        | so 4 are simulated and billed           | purchase.segments=[{kind: training-plan, nodes: 4, start: 2027-01-11T11:30Z, end: 2027-01-13T11:30Z, upfront: estimate}, {kind: on-demand, nodes: 2}]
            owned-not-used           | Your reservation old is not used        | purchase.owned=[{id: old, nodes: 4, start: 2027-01-01T11:30Z, end: 2027-01-05T11:30Z}]
            type-not-searched        | p5en.48xlarge are not considered        | cluster.instance=p5 & purchase.offerings=[{id: q, instance: p5en, nodes: 4, start: 2027-01-12T11:30Z, end: 2027-01-18T11:30Z, upfront: $35000}]
            spent-not-stated         | so nothing                              | budget=$50k & progress={as_of: 2027-01-12T11:30Z, steps_done: 8640}
            purchase-caution         | Spot on HyperPod for EKS only           | purchase.options=spot & prices.spot=$30
            undated-price            | The spot price of $31.15 has no date    | cluster.platform=ec2 & purchase.options=spot
            estimated-price          | ml.p5.48xlarge in us-west-1             | region=us-west-1
            old-price                | old for a start on 2027-06-01           | start=2027-06-01
            ec2-rate                 | $55.04 is the EC2 rate                  | prices.on_demand=$55.04
            superseded-price         | it held until June 2025                 | prices.on_demand=$98.32
            announced-repricing      | for January 2027                        | purchase.options=training-plan
            price-missing            | State prices.training_plan              | cluster.instance=g5.48xlarge & jobs=[{duration: 1h}]
            sites-left-out           | Left out                                | cluster.platform=[hyperpod-slurm, gcp]
            trace-too-small          | watched 2 nodes and the job has 4       | failures={trace: {nodes: 2, seconds: 100000 200000, length: 30d}}
            runs-stopped             | 100% of runs never finish               | failures={rate: 20000, restart: 1h} & jobs.j.checkpoint.every=36000 steps
            jobs-in-series           | of the 4 nodes' time idle               | jobs=[{name: a, nodes: 4, duration: 1h}, {name: b, nodes: 1, duration: 99h}]
            nodes-idle               | Job b uses 1 of the 4 nodes             | jobs=[{name: a, nodes: 4, duration: 1h}, {name: b, nodes: 1, duration: 99h}]
            job-too-long             | submitted again from its checkpoint, once | cluster={platform: training-job, nodes: 4} & jobs.j.steps=300000
            keys-ignored             | laid out for five years                 | jobs.j.steps=20000000 & failures={rate: 0, resume: manual, working_hours: Mon-Fri 9-5}
            """)
    void aboutPurchasesAndPrices(String code, String fact, String settings) {
        assertWarns(warnings(TIMED, settings), code, fact);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decisions-filled         | cluster.spares                          | cluster.spares=
            job-uses-fewer-nodes     | Job j can use only 4 of the 5 nodes     | cluster.nodes=5 & jobs=[{name: j, model: llama-3.1-8b, steps: 99, global_batch: 512}, {name: wide, nodes: 5, duration: 1h}]
            checkpoint-too-small     | The 16 GB checkpoint of job j           | jobs.j.checkpoint.size=16GB
            storage-nearly-full      | 2.4TiB would do                         | storage={throughput: 250, capacity: 1.2TiB, dataset: 700GB}
            storage-over-quota       | default quota of 100,800 GiB            | storage.capacity=120TiB
            storage-caution          | Scratch storage is not replicated       | storage={type: fsx-scratch-2}
            one-price-for-all-tiers  | Fix storage.throughput                  | storage.throughput= & prices.storage=$0.20
            replica-may-not-fit      | more on each GPU than job j leaves free | cluster.platform=hyperpod-eks & failures.recovery=checkpointless & jobs.j.checkpoint.size=2TB & storage.capacity=12TiB
            tight-memory             | Peak memory is predicted at             | jobs.j.layout={tp: 1, pp: 1, cp: 1, sharding: zero1, recompute: none, micro_batch: 1} & jobs.j.sequence_length=7424
            thin-evidence            | runs cover DeepSpeed on several nodes   | jobs.j.framework=deepspeed
            no-bf16                  | T4 has no BF16                          | cluster.instance=g4dn.12xlarge & prices.on_demand=$5 & jobs.j.model=llama-3.2-1b & jobs.j.sequence_length=1024
            unmeasured-hardware      | the speed of T4                         | cluster.instance=g4dn.12xlarge & prices.on_demand=$5 & jobs.j.model=llama-3.2-1b & jobs.j.sequence_length=1024
            untuned-experts          | experts one by one                      | jobs.j.model=mixtral-8x7b & jobs.j.stack=untuned & jobs.j.sequence_length=2048
            rough-model              | a typical transformer                   | jobs.j.model={parameters: 8B}
            text-model-only          | only its text model is planned          | jobs.j.model=src/test/resources/models/qwen3vl.json
            measured-default-batch   | sequences of 8192 tokens                | jobs.j.global_batch= & jobs.j.measured={nodes: 4, step_time: 20s}
            measured-batch           | a global batch of 512 over 40 GPUs      | cluster.nodes=5 & jobs.j.measured={nodes: 5, step_time: 20s}
            measured-memory          | usable. Check that the model            | cluster.nodes=1 & jobs.j.model=llama-3.1-70b & jobs.j.measured={nodes: 1, step_time: 700s} & storage.capacity=12TiB
            measurement-carried-over | p4de.24xlarge                           | jobs.j.measured={nodes: 4, step_time: 50s, instance: p4de}
            progress-default-batch   | steps of 512 sequences                  | cluster.nodes=4,8 & jobs.j.global_batch= & jobs.j.tokens=100B & progress={as_of: 2027-01-12T11:30Z, steps_done: 100}
            informed-by-measurement  | job a also sets the step time of job b  | jobs=[{name: a, model: llama-3.1-8b, steps: 99, global_batch: 512, sequence_length: 8192, measured: {nodes: 4, step_time: 20s}}, {name: b, model: llama-3.1-8b, steps: 99, global_batch: 512, sequence_length: 8192}]
            """)
    void aboutJobsAndStorage(String code, String fact, String settings) {
        assertWarns(warnings(MODELLED, settings), code, fact);
    }

    @Test
    void aboutAPriceThatAChangeLeavesBehind() {
        assertWarns(warnings(TIMED + "prices: {on_demand: $60}", "region=us-west-2"), "subject-changed", "$60");
    }

    private static List<Warning> warnings(String scenario, String settings) {
        ScenarioSource source = ScenarioSource.of(scenario, "test.yaml", Path.of(""));
        for (String setting : settings.split(" & ", -1)) {
            source = source.set(setting, "--set");
        }
        Scenario read = READER.read(source);
        Question question =
                read.sites().get(0).cluster().nodes().fixed().isPresent() ? Question.SIMULATE : Question.PLAN;
        return Analyst.result(PLANNER.answer(read, question), Set.of(), List.of(), Map.of(), PLANNER)
                .warnings();
    }
}
