# Makes a result show every field that it can have.
start: 2027-01-11T11:30Z
deadline: 30d
budget: $400k
runs: 40
jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 100B
    sequence_length: 8192
    global_batch: 512
    layout: {sharding: hsdp, shard_group: 64, offload: optimizer}
    measured: {nodes: 16, step_time: 36s..40s}
    checkpoint: {every: 20 steps, mode: sharded}
  - {name: evaluation, duration: 2h, nodes: 1}
cluster: {nodes: [1, 16], spares: 0}
storage: {throughput: 1000, capacity: 4.8TiB}
purchase: {options: [on-demand, training-plan]}
extras: [{name: labelling, amount: $1200}]
tax: 10%
currency: {code: JPY, per_usd: 150}
