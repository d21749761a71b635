# A frontier-scale run, where failures, saves and storage decide the bill. Capacity on this scale is negotiated
# with AWS; podplan prices it as reservations of 64 nodes side by side.
version: 1
name: Llama 3.1 405B on 15T tokens
start: 2027-01-11T11:30Z
deadline: 240d

jobs:
  - name: pretrain
    model: llama-3.1-405b
    tokens: 15T
    sequence_length: 8192
    global_batch: 2048 # 16M tokens, as in the Llama 3 paper
    framework: megatron

cluster:
  nodes: 64..2048

purchase: {lead_time: 55d} # the longest of the published quotes
