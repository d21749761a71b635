# The same training on HyperPod's p5 and on Oracle's H100 shape.
version: 1
name: p5 or OCI H100
start: 2027-01-11T11:30Z
deadline: 50d

jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 100B
    sequence_length: 8192
    global_batch: 512

cluster:
  platform: [hyperpod-slurm, oci]
  instance: [ml.p5.48xlarge, BM.GPU.H100.8]

# Oracle sells no reservation that podplan knows, so naming on-demand here is what lets it compete.
purchase: {options: [on-demand, training-plan], lead_time: 21d}
