# How reservations are sold, and what each platform offers. A new platform is a new block here.

reservations:
  # SageMaker Developer Guide, training plans (read October 2026). Three live one-day quotes of 2026-10-04 each came
  # to 23 hours at the listed rate; that the last hour of longer plans is free too is inferred from them.
  training-plan:
    sizes: [1, 2, 4, 8, 16, 32, 64]
    daily_up_to: 182
    extension_daily_up_to: 14 # the same guide, "Extend a training plan"
    most_days: 182
    changeover_utc: "11:30"
    unbilled: 1h
    longest_lead: 56d
    # All the quotes found in public: p4d, p5 and p5en in three US regions, each for one node and one day, asked for on
    # 2026-10-04 (a HyperPod note in xiehust/sample-agentcore-tuningpad). None for a larger or longer plan was found.
    published_lead_days: [2, 7, 21, 31, 34, 55]
  # EC2 User Guide, Capacity Blocks for ML (2026-04-13). It now says only "up to 64" nodes, where earlier editions listed
  # these sizes. No other size is known to be sold, so none is estimated; a real offering may have any.
  capacity-block:
    sizes: [1, 2, 4, 8, 16, 32, 64]
    daily_up_to: 14
    extension_daily_up_to: 14
    most_days: 182
    most_nodes: 256 # for a whole organisation, on any one date
    changeover_utc: "11:30"
    unbilled: 0
    longest_lead: 56d
  # Another vendor's prepaid term. A scenario states its size, dates and fee, so none of these rules is ever applied.
  contract: {sizes: [1], daily_up_to: 3650, extension_daily_up_to: 3650, most_days: 3650, changeover_utc: "00:00", unbilled: 0, longest_lead: 3650d}

# sells:     the price list's product for each way to buy; "stated" where the scenario must give the price
# cutoff:    how long before a reservation's end its nodes are taken back
# longest_job: after how long the platform stops a job
# features:  spares, tiered, elastic, checkpointless, health-check, ebs, archive, schedule, cluster-per-job
# volume:    the item of ebs in the price list; gp3 if absent
# orchestrator: slurm or eks, on a HyperPod platform, for which podplan writes the cluster's requests
# cautions:  a warning for a way to buy
platforms:
  hyperpod-slurm:
    label: HyperPod (Slurm)
    orchestrator: slurm
    aws: true
    instance_prefix: ml.
    volume: sagemaker
    sells: {on-demand: hyperpod, training-plan: training-plan, spot: stated}
    target: hyperpod-cluster
    cutoff: 60m
    storage: [fsx-persistent-2, fsx-scratch-2, s3]
    features: [spares, health-check, ebs, archive, schedule]
    cautions: {spot: AWS describes Spot on HyperPod for EKS only. Check that a Slurm cluster can use it.}
    defaults:
      cluster.controller: {value: ml.m5.xlarge, as_of: 2026-12-25, source: a published HyperPod cluster of 4 p5 nodes (Qiita)}

  hyperpod-eks:
    label: HyperPod (EKS)
    orchestrator: eks
    aws: true
    instance_prefix: ml.
    volume: sagemaker
    sells: {on-demand: hyperpod, training-plan: training-plan, spot: stated}
    control_plane: eks
    target: hyperpod-cluster
    cutoff: 60m
    storage: [fsx-persistent-2, fsx-scratch-2, s3]
    features: [spares, health-check, ebs, archive, schedule, tiered, elastic, checkpointless]

  training-job:
    label: SageMaker training jobs
    aws: true
    instance_prefix: ml.
    volume: sagemaker
    sells: {on-demand: training-job, training-plan: training-plan, spot: stated}
    target: training-job
    longest_job: 28d # SageMaker API Reference, StoppingCondition (read December 2026)
    cutoff: 30m
    storage: [fsx-persistent-2, fsx-scratch-2, s3]
    features: [ebs, archive, cluster-per-job]

  ec2:
    label: EC2
    aws: true
    sells: {on-demand: ec2, capacity-block: capacity-block, spot: ec2-spot}
    cutoff: 30m
    storage: [fsx-persistent-2, fsx-scratch-2, s3]
    features: [spares, health-check, ebs, archive, schedule, elastic]
    defaults:
      cluster.controller: {value: m5.xlarge, as_of: 2026-12-25, source: as on HyperPod}
      purchase.options: {value: "on-demand, capacity-block", as_of: 2026-12-25, source: podplan convention}
      failures.replace: &by-hand
        value: 2h..8h
        estimated: true
        as_of: 2026-12-25
        source: AWS's model of April 2025 has 280 min of downtime without HyperPod; the spread is assumed

  batch:
    label: AWS Batch
    aws: true
    sells: {on-demand: ec2, capacity-block: capacity-block, spot: ec2-spot}
    cutoff: 30m
    attempts: 10 # the most that a retryStrategy allows (Batch API reference)
    storage: [s3, fsx-persistent-2, fsx-scratch-2]
    features: [ebs, archive, cluster-per-job]
    defaults:
      purchase.options: &on-demand {value: on-demand, as_of: 2026-12-25, source: podplan convention}
      storage.type: {value: s3, as_of: 2026-12-25, source: podplan convention}

  gcp:
    label: Google Cloud
    sells: {on-demand: stated, spot: stated}
    any_hardware: true
    storage: [custom]
    features: [spares, schedule, elastic]
    defaults:
      region: {value: us-central1, as_of: 2026-12-25, source: podplan convention}
      purchase.options: *on-demand
      storage.type: &custom {value: custom, as_of: 2026-12-25, source: podplan convention}
      spot.notice: {value: 30s, estimated: true, as_of: 2026-12-25, source: Compute Engine's shutdown period for preempted VMs; not checked}

  oci:
    label: Oracle Cloud
    sells: {on-demand: oci-compute}
    instances: BM\..*
    storage: [oci-file-storage, custom]
    features: [spares, schedule, elastic]
    defaults:
      region: {value: us-ashburn-1, as_of: 2026-12-25, source: podplan convention}
      cluster.instance: {value: BM.GPU.H100.8, as_of: 2026-12-25, source: podplan convention}
      cluster.setup_time: {value: 1h..2h, estimated: true, as_of: 2026-12-25, source: the reported time to deploy an RDMA cluster; not checked}
      purchase.options: *on-demand
      storage.type: {value: oci-file-storage, as_of: 2026-12-25, source: podplan convention}
      failures.replace: *by-hand

  custom:
    label: your own hardware
    sells: {on-demand: stated, contract: stated, spot: stated}
    any_hardware: true
    capacity_scarce: false
    storage: [custom]
    features: [spares, health-check, schedule, tiered, elastic, checkpointless]
    defaults:
      region: {value: on-site, as_of: 2026-12-25, source: podplan convention}
      purchase.options: {value: "on-demand, contract", as_of: 2026-12-31, source: podplan convention}
      storage.type: *custom
