# Written by podplan 0.1.0. Every decision, default, price and date is fixed here, so
# "podplan simulate plan.yaml" repeats the figures. "origins" says where the values that you did not
# state came from; changing a value makes it yours.
version: 1
name: Version 1
region: us-east-1
timezone: Asia/Tokyo
start: 2027-01-11T11:30Z
deadline: 2027-01-31
budget: $300k
confidence: 90%
tolerance: 1%
seed: 1
runs: 20
jobs:
  - name: pretrain
    tokens: 100B
    model: llama-3.1-70b
    layout:
      tp: 1
      pp: 1
      vp: 1
      cp: 1
      ep: 1
      micro_batch: 2
      sharding: zero3
      recompute: full
    objective: pretrain
    method: full
    precision: bf16
    framework: fsdp
    stack: tuned
    kernels: flash2
    sequence_length: 8192
    global_batch: 4M tokens
    measured:
      nodes: 16
      step_time: 36s
      layout:
        tp: 1
        pp: 1
        vp: 1
        cp: 1
        ep: 1
        micro_batch: 2
        sharding: zero3
        recompute: full
    checkpoint:
      every: 500 steps
      size: 850GB
      save_time: 60s
      load_time: 90s
      mode: sharded
      keep: 3
  - name: evaluation
    nodes: 1
    duration: 2h
cluster:
  platform: hyperpod-slurm
  instance: ml.p5.48xlarge
  spares: 0
  nodes: 16
  setup_time: 30m
  idle_after: 0
  controller: ml.m5.xlarge
storage:
  type: fsx-persistent-2
  throughput: 1000
  capacity: 4.8TiB
  dataset: 400GB
  efficiency: 60%..80%
  stream: 0.4GB/s..0.9GB/s
  full_at: 80%
failures:
  rate: 0
  detect: 2m
  replace: 20m
  replace_share: 75%
  restart: 5m
purchase:
  on_demand_wait: 0
  quota:
    on_demand: 32
    training_plan: 64
  segments:
    - kind: training-plan
      nodes: 16
      start: 2027-01-11T11:30:00Z
      end: 2027-01-21T11:30:00Z
      upfront: $210014.08
    - kind: on-demand
      nodes: 16
prices:
  controller: $0.23
  on_demand: $66.048
  training_plan: $54.92
  storage: $0.6
origins:
  jobs.pretrain.stack: {value: tuned, origin: default, as_of: 2026-12-25, source: torchtitan with torch.compile and NeMo's
      recipes}
  jobs.pretrain.kernels: {value: flash2, origin: default, as_of: 2026-12-25, source: PyTorch's built-in attention}
  storage.efficiency: {value: 60%..80%, origin: estimated, as_of: 2026-12-25, source: 'one read test reached 65 to 80% of
      provisioned throughput (AWS blog, June 2026); none of writes was found'}
  storage.stream: {value: 0.4GB/s..0.9GB/s, origin: estimated, as_of: 2026-12-25, source: one torch.save stream stays under
      about 0.7 GiB/s (Fast-LLM); one FSx server gives a client 5 Gbps}
  storage.full_at: {value: 80%, origin: default, as_of: 2026-12-25, source: 'Lustre can fail writes at about 80% full (S.
      Bekman, ml-engineering)'}
