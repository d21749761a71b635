# Six days into a run that is slower than planned. The progress and the step time are made up.
version: 1
name: Llama 3.1 70B, under way
start: 2027-01-11T11:30Z
deadline: 20d
budget: $320k

jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 100B
    sequence_length: 8192
    global_batch: 512
    measured: {nodes: 16, step_time: 45s..48s}

cluster: {nodes: 16, spares: 0}
storage: {capacity: 4.8TiB, throughput: 1000}

progress:
  as_of: 2027-01-17T11:30Z
  steps_done: 10800
  spent: $231,700 # the plan's fee included
  reservation: {nodes: 16, end: 2027-01-22T11:30Z}
