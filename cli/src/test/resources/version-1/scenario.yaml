# Uses each block of the format, with every assumption exact so that its figures can be worked out by hand.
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
    model: llama-3.1-70b
    tokens: 100B
    sequence_length: 8192
    global_batch: 4M tokens
    objective: pretrain
    method: full
    framework: fsdp
    precision: bf16
    layout: {tp: 1, pp: 1, vp: 1, cp: 1, ep: 1, sharding: zero3, recompute: full, micro_batch: 2}
    measured: {nodes: 16, step_time: 36s}
    checkpoint: {every: 500 steps, mode: sharded, keep: 3, size: 850GB, save_time: 60s, load_time: 90s}
  - {name: evaluation, duration: 2h, nodes: 1}
cluster: {platform: hyperpod-slurm, instance: ml.p5.48xlarge, nodes: 16, spares: 0, controller: ml.m5.xlarge, setup_time: 30m, idle_after: 0}
storage: {type: fsx-persistent-2, throughput: 1000, capacity: 4.8TiB, dataset: 400GB}
failures: {rate: 0, detect: 2m, replace: 20m, replace_share: 75%, restart: 5m}
purchase: {options: [on-demand, training-plan], days: 10, lead_time: 0, on_demand_wait: 0, quota: {on_demand: 32, training_plan: 64}}
prices: {on_demand: $66.048, training_plan: $54.92, controller: $0.23, storage: $0.60}
