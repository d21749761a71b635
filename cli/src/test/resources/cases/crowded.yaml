# As much as a sign-off has to hold: many jobs and extras, two clocks, two currencies, and hundreds of failures.
version: 1
name: "<script>alert(1)</script> =1+1 a|b 東京"
timezone: Asia/Tokyo
start: 2027-01-11T11:30Z
deadline: 70d
budget: $110M
runs: 200
jobs:
- name: <script>
  model: llama-3.1-405b
  tokens: 3T
  sequence_length: 8192
  global_batch: 2048
  framework: megatron
  layout: {tp: 8, pp: 16, cp: 1, micro_batch: 1}
  checkpoint: {every: 100 steps, mode: sharded}
- {name: "=1+1", duration: 12h}
- {name: "a|b", duration: 1h..3h}
- {name: "東京", duration: 2h, nodes: 1}
- {name: experiments-and-ablations-on-the-new-corpus, duration: 1d..9d}
- {name: evaluation, duration: 6h}
- {name: export, duration: 1h}
cluster: {nodes: 1024, spares: 0}
storage: {throughput: 1000, capacity: 240TiB}
purchase: {options: [training-plan, on-demand], days: 36}
extras:
- {name: data transfer, amount: $12000}
- {name: "<img src=x> support", amount: $90000}
- {name: labelling, amount: $4000}
- {name: licences, amount: $2500}
- {name: travel, amount: $1800}
tax: 10%
currency: {code: JPY, per_usd: 150}
