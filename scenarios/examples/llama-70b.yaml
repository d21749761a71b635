# Continued pre-training of Llama 3.1 70B, with a deadline and a budget.
version: 1
name: Llama 3.1 70B, continued pre-training
start: 2027-01-11T11:30Z
deadline: 50d
budget: $475k

jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 100B
    sequence_length: 8192
    global_batch: 512

# A reservation does not start on the day it is bought. The one published quote for p5 was 21 days out.
purchase: {lead_time: 21d}
