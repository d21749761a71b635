# The run that docs/track.md follows. Its step time, and the log, job history and bill beside it, are made up.
version: 1
name: Llama 3.1 70B
start: 2027-01-11T11:30Z
deadline: 20d
budget: $340k

jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 100B
    sequence_length: 8192
    global_batch: 512
    measured: {nodes: 16, step_time: 38s..40s}

cluster: {nodes: 16, spares: 0}
storage: {capacity: 4.8TiB, throughput: 1000}
purchase: {days: 12, lead_time: 0}
prices: {on_demand: $66.048, training_plan: $54.92, controller: $0.23, storage: $0.60}
