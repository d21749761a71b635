# HyperPod's automatic resume against a person who responds in working hours.
version: 1
name: Automatic against manual recovery
timezone: America/New_York
start: 2027-01-11T11:30Z

jobs:
  - name: pretrain
    model: llama-3.1-70b
    tokens: 1T
    sequence_length: 8192
    global_batch: 1024

cluster: {nodes: 64}

failures:
  resume: [auto, manual]
  working_hours: Mon-Fri 09:00-18:00

purchase: {options: [training-plan], lead_time: 21d}
