# Several days on one small GPU, on spot under AWS Batch. The job and its step time are made up.
version: 1
name: A g4dn job on Batch
start: 2027-01-11T09:00Z

jobs:
  - name: finetune
    steps: 200k
    measured: {nodes: 1, step_time: 1.4s..1.6s}
    checkpoint: {size: 5GB, keep: 2}

cluster: {platform: batch, instance: g4dn.xlarge}
storage: {type: s3, dataset: 50GB}
purchase: {options: [spot, on-demand]}
spot: {life: 6h..24h, wait: 10m..1h}
