start: 2027-01-11T11:30Z
runs: 40
jobs: [{steps: 36000, measured: {nodes: 4, step_time: 10s}, checkpoint: {size: 5GB}}]
progress: {as_of: 2027-01-12T11:30Z, steps_done: 8000, spent: $9000, reservation: {nodes: 4, end: 2027-01-14T11:30Z}}
purchase: {options: [on-demand, training-plan]}
