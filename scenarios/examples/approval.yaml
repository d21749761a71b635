# A request as it goes to a finance director who pays in yen. Its amounts and rates are made up.
version: 1
name: Japanese 70B, continued pre-training
purpose: To adapt an open 70B model to Japanese legal text, for the contract review product that ships in May.
requester: Machine learning platform team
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

cluster: {nodes: [8, 16, 32]}
purchase: {lead_time: 14d}
