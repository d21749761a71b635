# A run that is simple enough to work out on paper, as docs/guide.md does. Its figures are made up.
version: 1
name: Worked by hand
start: 2027-01-11T11:30Z
jobs:
  - name: train
    steps: 10000
    measured: {nodes: 4, step_time: 10s}
    checkpoint: {every: 500 steps, save_time: 60s, load_time: 0s}
cluster: {nodes: 4, spares: 0, controller: none, setup_time: 30m}
storage: none
failures: {rate: 4, detect: 0s, replace: 1h, replace_share: 100%, restart: 0s}
purchase: {options: on-demand}
prices: {on_demand: $66}
tax: 10%
