# Change what differs, then run: podplan plan scenario.yaml
# Only jobs is required. A decision that is left out is searched; an assumption gets a dated default.
name: My training run
region: us-east-1
deadline: 30d                       # from now; or a date
# budget: $400k

jobs:
  - name: pretrain
    model: llama-3.1-70b            # a preset, or the path of a config.json
    tokens: 100B
    sequence_length: 8192
    global_batch: 512               # sequences per step, over all GPUs
    # measured: {nodes: 4, step_time: 140s..155s}   # from podplan calibrate; it beats any estimate

cluster:
  instance: ml.p5.48xlarge
  nodes: 4..32                      # a value fixes it; a range is searched
