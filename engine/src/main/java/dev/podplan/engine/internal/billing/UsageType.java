package dev.podplan.engine.internal.billing;

/**
 * What the cloud's bill calls a line of a plan.
 *
 * @param service its code, such as {@code AmazonSageMaker}
 * @param name with its region's prefix, such as {@code USE1-Cluster:ml.p5.48xlarge}
 * @param verified whether it was seen in AWS's Price List or in a real bill
 */
public record UsageType(String service, String name, boolean verified) {}
