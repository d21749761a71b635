# The work of approval.yaml on another vendor's prepaid term. The vendor, its fee and its rates are made up.
version: 1
name: Japanese 70B, on a vendor's contract
region: vendor-east
timezone: Asia/Tokyo
start: 2027-01-12
deadline: 2027-03-15

currency: {code: JPY, per_usd: 145..165}
budget: ¥80M
tax: 10%
extras: [{name: data transfer, amount: ¥600k}]

jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 80B
    sequence_length: 8192
    global_batch: 512

cluster:
  platform: custom
  hardware: {name: h100-server, like: p5, fabric: infiniband}
  nodes: 16
storage: {bandwidth: 20GB/s}

purchase:
  offerings:
    - {id: three-weeks, kind: contract, nodes: 16, start: 2027-02-01, end: 2027-02-22, upfront: ¥30M}
# What the vendor asks for each node-hour after the term, and for each GB-month.
prices: {on_demand: ¥12000, storage: ¥15}
