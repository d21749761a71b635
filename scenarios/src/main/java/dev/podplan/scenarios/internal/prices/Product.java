package dev.podplan.scenarios.internal.prices;

/** Something that is sold at a rate. */
public enum Product {
    HYPERPOD("HyperPod on-demand", "node-hour"),
    TRAINING_JOB("training job", "node-hour"),
    TRAINING_PLAN("training plan", "node-hour"),
    EC2("EC2 on-demand", "node-hour"),
    CAPACITY_BLOCK("Capacity Block", "node-hour"),
    EC2_SPOT("EC2 Spot", "node-hour"),
    OCI_COMPUTE("OCI compute", "node-hour"),
    FSX("FSx for Lustre", "GB-month"),
    S3("S3", "GB-month"),
    EBS("EBS", "GB-month"),
    EKS("EKS", "cluster-hour"),
    OCI_FILE_STORAGE("OCI File Storage", "GB-month");

    private final String label;
    private final String unit;

    Product(String label, String unit) {
        this.label = label;
        this.unit = unit;
    }

    public String label() {
        return label;
    }

    public String unit() {
        return unit;
    }

    public boolean sellsNodes() {
        return unit.equals("node-hour");
    }

    /** Whether {@code prices update} refreshes it. */
    public boolean inPriceList() {
        return this == HYPERPOD || this == TRAINING_JOB || this == TRAINING_PLAN || this == EC2 || this == FSX;
    }

    /** The item as its seller spells it: SageMaker puts {@code ml.} before an instance type, and EC2 does not. */
    public String spell(String item) {
        return switch (this) {
            case HYPERPOD, TRAINING_JOB, TRAINING_PLAN -> "ml." + Items.bare(item);
            case OCI_COMPUTE -> item.strip();
            default -> Items.bare(item);
        };
    }
}
