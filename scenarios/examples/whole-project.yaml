# llama-70b.yaml with the paid time around the training. The durations and the share for experiments are made up.
version: 1
name: Llama 3.1 70B, the whole project
start: 2027-01-11T11:30Z

jobs:
  - name: bring-up
    duration: 8h..24h
  - name: experiments
    allowance: 10%..30%
  - name: false-start # training that is thrown away and begun again
    model: llama-3.1-70b
    tokens: 5B
    sequence_length: 8192
    global_batch: 512
  - name: pretrain
    model: llama-3.1-70b
    tokens: 100B
    sequence_length: 8192
    global_batch: 512
  - name: evaluation
    duration: 12h

cluster: {nodes: 16, idle_after: 1h..2d}
