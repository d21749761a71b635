# A published HyperPod cluster, from the Qiita article
# "SageMaker HyperPod × H100×32基でLLM学習を回して得た実践".
# The article gives no token count or sequence length: 20B and 4096 are assumed here.
version: 1
name: Tokyo, 70B on 4 nodes
region: ap-northeast-1
timezone: Asia/Tokyo
start: 2027-01-12

jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 20B
    sequence_length: 4096
    global_batch: 256 # 32 GPUs × micro-batch 2 × 4 accumulation steps
    framework: fsdp
    layout: {tp: 1, pp: 1, cp: 1, sharding: zero3, recompute: full, micro_batch: 2}
    checkpoint: {every: 500 steps, mode: full, size: 260GB, keep: 3}

cluster:
  instance: ml.p5.48xlarge
  nodes: 4
  spares: 0
  controller: ml.m5.xlarge

storage: {type: fsx-persistent-2, capacity: 4.8TiB, throughput: 1000}

purchase:
  options: [on-demand]

# The article's rate. It is EC2's price in Tokyo, not HyperPod's, and podplan says so.
prices: {on_demand: $68.80}
