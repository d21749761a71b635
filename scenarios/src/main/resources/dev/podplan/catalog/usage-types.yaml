# How AWS's bills name each line of a plan. track finds a run's charges by this table, and bill.csv is written from it.
#
# line:       the line of the plan
# platforms:  those that are billed so
# service:    its code, as in "services" below
# type:       the usage type after the region's prefix. {instance}, {controller} and {tier} stand for the plan's
# also:       a regular expression for further usage types of this line
# storage:    for a line of storage, the type that bill.csv writes it for
# if_planned: true where other work has the same usage type, so that it counts only if the plan has the line
# verified:   false where it was seen neither in AWS's Price List nor in a real bill
types:
  - line: on_demand
    platforms: [hyperpod-slurm, hyperpod-eks]
    service: AmazonSageMaker
    type: "Cluster:ml.{instance}"
    as_of: 2026-10-30
    source: AWS Price List, AmazonSageMaker offer 20261029165009
  - line: on_demand
    platforms: [training-job]
    service: AmazonSageMaker
    type: "Train:ml.{instance}"
    as_of: 2026-10-30
    source: the same offer
  - line: reservation
    platforms: [hyperpod-slurm, hyperpod-eks, training-job]
    service: AmazonSageMaker
    type: "TrainingPlanUpfrontFee:ml.{instance}"
    as_of: 2026-10-30
    source: the same offer. No real bill with this fee was found, so it is read as any kind of charge and on any date
  - line: controller
    platforms: [hyperpod-slurm, hyperpod-eks]
    service: AmazonSageMaker
    type: "Cluster:ml.{controller}"
    also: 'Cluster:ml\.[cmrt]\d[\w-]*\.\w+' # any node without accelerators, such as a login node
    as_of: 2026-10-30
    source: the same offer
  - line: ebs
    platforms: [hyperpod-slurm, hyperpod-eks]
    service: AmazonSageMaker
    type: "Cluster:VolumeUsage.gp2"
    also: 'Cluster:VolumeUsage\.\w+'
    verified: false
    as_of: 2026-12-25
    source: one guide to HyperPod's lines in the Cost and Usage Report
  - line: on_demand
    platforms: [ec2, batch]
    service: AmazonEC2
    type: "BoxUsage:{instance}"
    as_of: 2026-10-30
    source: AWS Price List, AmazonEC2 offer 20261029175634
  - line: spot
    platforms: [ec2, batch]
    service: AmazonEC2
    type: "SpotUsage:{instance}"
    verified: false
    as_of: 2026-12-31
    source: public programs that read AWS's bills
  - line: reservation
    platforms: [ec2, batch]
    service: AmazonEC2
    type: "CapacityBlockFee:{instance}"
    as_of: 2026-12-31
    source: two published readings of Cost Explorer, for p5.48xlarge and p5en.48xlarge
  - line: controller
    platforms: [ec2]
    service: AmazonEC2
    type: "BoxUsage:{controller}"
    if_planned: true
    as_of: 2026-10-30
    source: AWS Price List, AmazonEC2 offer 20261029175634
  - line: ebs
    platforms: [ec2, batch]
    service: AmazonEC2
    type: "EBS:VolumeUsage.gp3"
    if_planned: true
    verified: false
    as_of: 2026-12-31
    source: public programs that read AWS's bills
  - line: storage
    platforms: &aws [hyperpod-slurm, hyperpod-eks, training-job, ec2, batch]
    storage: fsx-persistent-2
    service: AmazonFSx
    type: "Storage.SSD.{tier}"
    also: 'Storage\.SSD\.\d+'
    as_of: 2026-10-30
    source: AWS Price List, AmazonFSx
  - line: storage
    platforms: *aws
    storage: fsx-scratch-2
    service: AmazonFSx
    type: Storage
    as_of: 2026-10-30
    source: AWS Price List, AmazonFSx
  - line: storage
    platforms: *aws
    storage: s3
    service: AmazonS3
    type: TimedStorage-ByteHrs
    if_planned: true
    verified: false
    as_of: 2026-12-31
    source: public programs that read AWS's bills
  - line: archive
    platforms: *aws
    service: AmazonS3
    type: TimedStorage-ByteHrs
    if_planned: true
    verified: false
    as_of: 2026-12-31
    source: public programs that read AWS's bills
  - line: control_plane
    platforms: [hyperpod-eks]
    service: AmazonEKS
    type: "AmazonEKS-Hours:perCluster"
    as_of: 2026-10-30
    source: AWS Price List, AmazonEKS

# Cost Explorer and FOCUS give a service's display name, which AWS changes at times. So each is found by a regular
# expression. "bare" lists the services whose usage types have no prefix in us-east-1.
services:
  AmazonSageMaker: SageMaker
  AmazonFSx: FSx
  AmazonEKS: EKS|Kubernetes
  AmazonEC2: EC2|Elastic Compute Cloud
  AmazonS3: ^Amazon ?S3$|Simple Storage Service
bare: [AmazonEC2, AmazonS3]

# The prefix of a usage type in each region. Source: "AWS Region billing codes" in AWS's documentation, read on
# 2026-12-31; those of Europe, the Middle East, South America and GovCloud as public programs list them.
prefixes:
  af-south-1: AFS1
  ap-east-1: APE1
  ap-east-2: APE2
  ap-northeast-1: APN1
  ap-northeast-2: APN2
  ap-northeast-3: APN3
  ap-south-1: APS3
  ap-south-2: APS5
  ap-southeast-1: APS1
  ap-southeast-2: APS2
  ap-southeast-3: APS4
  ap-southeast-4: APS6
  ap-southeast-5: APS7
  ap-southeast-6: APS8
  ap-southeast-7: APS9
  ca-central-1: CAN1
  ca-west-1: CAN2
  eu-central-1: EUC1
  eu-central-2: EUC2
  eu-north-1: EUN1
  eu-south-1: EUS1
  eu-south-2: EUS2
  eu-west-1: EU
  eu-west-2: EUW2
  eu-west-3: EUW3
  il-central-1: ILC1
  me-central-1: MEC1
  me-south-1: MES1
  mx-central-1: MXC1
  sa-east-1: SAE1
  us-east-1: USE1
  us-east-2: USE2
  us-gov-east-1: UGE1
  us-gov-west-1: UGW1
  us-west-1: USW1
  us-west-2: USW2
