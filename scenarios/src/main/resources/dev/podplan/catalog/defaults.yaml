# What stands in for a key that a scenario leaves out. platforms.yaml overrides some of these.
# low..high is a P10 and a P90. "estimated" marks a value that no source measures directly.

timezone: {value: UTC, as_of: 2026-12-25, source: podplan convention}
region: {value: us-east-1, as_of: 2026-12-25, source: podplan convention}
confidence: {value: 90%, as_of: 2026-12-25, source: podplan convention}
tolerance: {value: 1%, as_of: 2026-12-25, source: podplan convention}
seed: {value: 1, as_of: 2026-12-25, source: podplan convention}
runs: {value: 10000, as_of: 2026-12-25, source: podplan convention}

cluster.platform: {value: hyperpod-slurm, as_of: 2026-12-25, source: podplan convention}
cluster.instance: {value: ml.p5.48xlarge, as_of: 2026-12-25, source: podplan convention}
cluster.controller: {value: none, as_of: 2026-12-25, source: the platform needs no controller node}
cluster.setup_time:
  value: 30m
  as_of: 2026-12-25
  source: about 20 min for a cluster (SageMaker Developer Guide) and 10 for FSx (awsome-distributed-ai)
cluster.idle_after: {value: 0, as_of: 2026-12-25, source: not included unless stated}

# podplan backtest --refit writes this entry; docs/accuracy.md has the method.
jobs.field_factor:
  value: 0.83..1.83
  estimated: true
  as_of: 2026-12-29
  source: fitted to 40 finished runs of 17 teams

checkpoint.keep: {value: 3, as_of: 2026-12-25, source: a published HyperPod cluster of 4 p5 nodes (Qiita)}
checkpoint.stall:
  value: 6s..17s
  as_of: 2026-12-25
  source: async saves blocked 6 to 14 s (PyTorch blog, 2024) and 17 s (CoreWeave)
checkpoint.slowdown:
  value: 5%..20%
  estimated: true
  as_of: 2026-12-25
  source: assumed; reports run from under 1% (ByteRobust) to half (PyTorch and Crusoe blog, 2025)
checkpoint.memory_time:
  value: 1s..10s
  estimated: true
  as_of: 2026-12-25
  source: AWS gives no timings; copies to host memory took 0.6 s (ByteCheckpoint) to 14 s (PyTorch blog, 2024)

storage.type: {value: fsx-persistent-2, as_of: 2026-12-25, source: podplan convention}
storage.bytes_per_token: {value: 4, as_of: 2026-12-25, source: a vocabulary above 65536 needs 32-bit token ids}
storage.efficiency:
  value: 60%..80%
  estimated: true
  as_of: 2026-12-25
  source: one read test reached 65 to 80% of provisioned throughput (AWS blog, June 2026); none of writes was found
storage.stream:
  value: 0.4GB/s..0.9GB/s
  estimated: true
  as_of: 2026-12-25
  source: one torch.save stream stays under about 0.7 GiB/s (Fast-LLM); one FSx server gives a client 5 Gbps
storage.full_at: {value: 80%, as_of: 2026-12-25, source: "Lustre can fail writes at about 80% full (S. Bekman, ml-engineering)"}

failures.rate:
  value: 2..8
  as_of: 2026-12-25
  source: Llama 3 saw 3.8, Meta's research clusters 2.3 and 6.5, Imbue 4.3; none is published for HyperPod
failures.detect:
  value: 1.5m..7m
  as_of: 2026-12-25
  source: under 2 min for injected faults on HyperPod (SemiAnalysis, 2026); about 10 min for hangs (ByteRobust)
failures.detect_crash: {value: 2m, as_of: 2026-12-25, source: "injected faults on HyperPod (SemiAnalysis, 2026)"}
failures.hang_share: {value: 15%, as_of: 2026-12-25, source: "10% in ByteRobust, 9% at Meta, 20% in Alibaba C4"}
failures.hang_timeout: {value: 10m, as_of: 2026-12-25, source: PyTorch's default NCCL timeout}
failures.replace:
  value: 10m..40m
  as_of: 2026-12-25
  source: under 20 min in a hands-on test of HyperPod (SemiAnalysis, 2026); 40 min of downtime in AWS's own model
failures.replace_share: {value: 75%, as_of: 2026-12-25, source: about 78% of Llama 3's interruptions were hardware}
failures.restart:
  value: 3m..9m
  as_of: 2026-12-25
  source: about 5 min up to 256 GPUs on HyperPod (AWS blog, December 2025)
failures.restart_large:
  value: 6m..18m
  as_of: 2026-12-25
  source: doubled above 32 nodes; 15 to 30 min at 2,304 GPUs on HyperPod (AWS blog), 8 to 13 min in ByteRobust
failures.large_above: {value: 32, as_of: 2026-12-25, source: "the largest size with a 5 min restart (AWS blog, December 2025)"}
failures.swap: {value: 2m, as_of: 2026-12-25, source: 90 s to requeue and 3 min to resume with spares (CoreWeave)}
failures.response:
  value: 2h..8h
  estimated: true
  as_of: 2026-12-25
  source: AWS's model of April 2025 has 240 min more downtime for manual recovery; the spread is assumed
failures.response_at_work: {value: 9m, as_of: 2026-12-25, source: "resubmitting by hand (Unicron, arXiv 2401.00134)"}
failures.resubmit:
  value: 2h..8h
  estimated: true
  as_of: 2026-12-25
  source: as for manual recovery in AWS's model of April 2025
failures.rollback_steps: {value: 100, as_of: 2026-12-25, source: PaLM went back about 100 steps after each loss spike}
failures.fast_restart:
  value: 47s..2m
  as_of: 2026-12-25
  source: 47 s at 256 GPUs and under 2 min at 2,304 (AWS blog, December 2025); 105 s confirmed by SemiAnalysis
failures.replica_cost: {value: 5%, estimated: true, as_of: 2026-12-25, source: "assumed by SemiAnalysis, 2026"}
failures.memory_loss:
  value: 1%..12%
  estimated: true
  as_of: 2026-12-25
  source: faults that hit several nodes at once are 1% in Minder and 12% in the InfiniteHBD trace

purchase.options: {value: "on-demand, training-plan", as_of: 2026-12-25, source: podplan convention}
purchase.lead_time: {value: 0, as_of: 2026-12-25, source: not included unless stated}
purchase.on_demand_wait: {value: 0, as_of: 2026-12-25, source: not included unless stated}

spot.life:
  value: 1.5h..6h
  estimated: true
  as_of: 2026-12-25
  source: mean lives of 1 to 13 h in the SkyPilot and SkyNomad traces; none of them is of p5
spot.wait:
  value: 1h..4h
  estimated: true
  as_of: 2026-12-25
  source: mean gaps of 0.8 to 3.9 h in the SkyPilot traces; none of them is of p5
spot.notice: {value: 2m, as_of: 2026-04-13, source: EC2 User Guide; the notice is best effort}
spot.nodes:
  value: 9
  estimated: true
  as_of: 2026-12-25
  source: in SkyPilot's 16-node traces one reclaim took 7 to 11 nodes, so a larger pool is taken to hold more such groups
spot.handler: {value: false, as_of: 2026-12-25, source: not counted on unless stated}
