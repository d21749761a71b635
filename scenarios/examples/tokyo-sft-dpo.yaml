# The cluster of tokyo.yaml with SFT and DPO after pre-training. The source gives DeepSpeed ZeRO-3, LoRA and a
# 50 GB checkpoint every 200 steps with 5 kept; the amounts of data are assumed here.
version: 1
name: Tokyo, pre-training, SFT and DPO
region: ap-northeast-1
timezone: Asia/Tokyo
start: 2027-01-12

jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 20B
    sequence_length: 4096
    global_batch: 256
    framework: fsdp
    layout: {tp: 1, pp: 1, cp: 1, sharding: zero3, recompute: full, micro_batch: 2}
    checkpoint: {every: 500 steps, mode: full, size: 260GB, keep: 3}
  - name: sft
    model: llama-3.1-70b
    objective: sft
    method: lora
    examples: 200k
    tokens_per_example: 1200
    epochs: 2
    framework: deepspeed
    layout: {sharding: zero3}
    checkpoint: &adapter {every: 200 steps, mode: full, size: 50GB, keep: 5}
  - name: dpo
    model: llama-3.1-70b
    objective: dpo
    method: lora
    examples: 60k
    tokens_per_example: 1000
    epochs: 1
    framework: deepspeed
    layout: {sharding: zero3}
    checkpoint: *adapter
  - name: evaluation
    duration: 6h
    nodes: 1

cluster: {nodes: 4, spares: 0}
storage: {capacity: 4.8TiB, throughput: 1000}
purchase: {lead_time: 21d}
