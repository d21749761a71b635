# The work of SimulatorBenchmark as a scenario: 30 days of training, a failure every 8 hours, a save of 60 s every
# 30 minutes, and 20 minutes to recover.
start: 2027-01-11T11:30Z
jobs:
  - name: train
    steps: 259200
    measured: {nodes: 750, step_time: 10s}
    field_factor: 1
    checkpoint: {mode: sharded, every: 180 steps, save_time: 60s, load_time: 0s}
cluster: {nodes: 750, spares: 0, setup_time: 0s}
storage: none
failures: {rate: 4, detect: 20m, hang_share: 0%, replace_share: 0%, restart: 0s}
purchase: {options: on-demand}
