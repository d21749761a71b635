# Llama 3.1 70B at its steady benchmark speed, with reservations that start at once.
name: Llama 3.1 70B, continued pre-training
start: 2027-01-11T11:30Z
deadline: 20d
budget: $300k
jobs:
  - {name: pretrain, model: llama-3.1-70b, tokens: 100B, sequence_length: 8192, global_batch: 512, field_factor: 1}
