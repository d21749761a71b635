package dev.podplan.reports.internal.export;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podplan.engine.internal.hardware.Orchestrator;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Deployment;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.storage.StorageType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The AWS requests and job scripts for a plan. Whatever belongs to the user's account is a placeholder. */
public final class ClusterFiles {
    /** Passes the patterns that AWS sets for ids and names, so that only the account's own check fails on it. */
    public static final String PLACEHOLDER = "REPLACE-ME";

    private static final String ACCOUNT = "000000000000";
    private static final String CONTROLLERS = "controller-group";

    static final String PARTITION = "gpu";

    private final PlanOutline plan;
    private final Purchase purchase;
    private final Deployment deployment;
    private final List<WorkerGroup> workers;
    private final List<Integer> sizes;
    private final boolean slurm;

    private ClusterFiles(PlanResult result, Orchestrator orchestrator) {
        this.plan = result.chosen().plan();
        this.purchase = plan.purchase().parts();
        this.deployment = result.deployment();
        this.workers = WorkerGroup.of(result);
        this.sizes = HeldPeriod.sizes(result.timeline(), HeldPeriod::nodesInUse);
        this.slurm = orchestrator == Orchestrator.SLURM;
    }

    /** By name under {@code deploy/}; none for a platform other than HyperPod. */
    public static Map<String, String> of(PlanResult result) {
        return result.deployment()
                .orchestrator()
                .map(orchestrator -> new ClusterFiles(result, orchestrator).files())
                .orElse(Map.of());
    }

    private Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("deploy/create-cluster.json", Json.write(cluster()));
        Optional<ObjectNode> fsx = deployment
                .storage()
                .flatMap(system -> system.storage().type().lustre().map(type -> fileSystem(system, type)));
        fsx.ifPresent(request -> files.put("deploy/create-file-system.json", Json.write(request)));
        if (slurm) {
            files.put("deploy/provisioning_parameters.json", Json.write(provisioning(fsx.isPresent())));
        }
        List<Deployment.TrainingRun> jobs = deployment.jobs();
        for (int i = 0; i < jobs.size(); i++) {
            Deployment.TrainingRun job = jobs.get(i);
            String name =
                    (jobs.size() > 1 ? (i + 1) + "-" : "") + safe(job.outline().name());
            String model = job.modelName().map(ClusterFiles::safe).orElse(PLACEHOLDER);
            new LaunchScript(new JobSettings(name, job, deployment.instance().gpus(), model), slurm, sizes)
                    .files()
                    .forEach((file, text) -> files.put("deploy/" + file, text));
        }
        return files;
    }

    private ObjectNode cluster() {
        ObjectNode cluster = Json.object().put("ClusterName", "podplan");
        ArrayNode groups = cluster.putArray("InstanceGroups");
        // Slurm cannot run without a controller, whether or not the plan has priced one.
        if (deployment.controller().isPresent() || slurm) {
            groups.add(group(
                    CONTROLLERS,
                    "ml." + deployment.controller().orElse("m5.xlarge").replaceFirst("^ml\\.", ""),
                    1));
        }
        workers.forEach(group -> groups.add(request(group)));
        ObjectNode network = cluster.putObject("VpcConfig");
        network.putArray("SecurityGroupIds").add("sg-" + PLACEHOLDER);
        network.putArray("Subnets").add(subnet());
        cluster.put("NodeRecovery", "Automatic");
        if (!slurm) {
            cluster.putObject("Orchestrator").putObject("Eks").put("ClusterArn", arn("eks", "cluster"));
        }
        if (spot()) {
            cluster.put("NodeProvisioningMode", "Continuous");
        }
        if (deployment.jobs().stream()
                .anyMatch(job -> job.outline().checkpoint().mode() == CheckpointMode.TIERED)) {
            cluster.putObject("TieredStorageConfig").put("Mode", "Enable");
        }
        return cluster;
    }

    private ObjectNode request(WorkerGroup group) {
        ObjectNode request = group(group.name(), plan.instance(), group.nodes());
        group.plan().ifPresent(hint -> request.put("TrainingPlanArn", arn("sagemaker", "training-plan") + hint));
        if (spot()) {
            request.putObject("CapacityRequirements").putObject("Spot");
        }
        // EBS calls a GiB a GB.
        long volume = (long) Math.ceil(deployment.volume().gib() - 1e-6);
        if (volume > 0) {
            request.putArray("InstanceStorageConfigs")
                    .addObject()
                    .putObject("EbsVolumeConfig")
                    .put("VolumeSizeInGB", volume);
        }
        if (deployment.deepHealthChecks()) {
            request.putArray("OnStartDeepHealthChecks").add("InstanceStress").add("InstanceConnectivity");
        }
        return request;
    }

    private boolean spot() {
        return purchase.uses(PurchaseKind.SPOT) && purchase.reservations().isEmpty();
    }

    private static ObjectNode group(String name, String type, int count) {
        ObjectNode group = Json.object()
                .put("InstanceGroupName", name)
                .put("InstanceType", type)
                .put("InstanceCount", count);
        group.putObject("LifeCycleConfig")
                .put("SourceS3Uri", "s3://sagemaker-" + PLACEHOLDER + "/lifecycle/")
                .put("OnCreate", "on_create.sh");
        return group.put("ExecutionRole", "arn:aws:iam::" + ACCOUNT + ":role/" + PLACEHOLDER)
                .put("ThreadsPerCore", 1);
    }

    private ObjectNode fileSystem(FileSystem system, StorageType.Lustre type) {
        ObjectNode request = Json.object()
                .put("FileSystemType", "LUSTRE")
                .put("FileSystemTypeVersion", "2.15")
                .put("StorageType", "SSD")
                .put("StorageCapacity", system.capacityGib());
        request.putArray("SubnetIds").add(subnet());
        request.putArray("SecurityGroupIds").add("sg-" + PLACEHOLDER);
        ObjectNode lustre = request.putObject("LustreConfiguration").put("DeploymentType", type.name());
        if (type == StorageType.Lustre.PERSISTENT_2) {
            lustre.put("PerUnitStorageThroughput", system.tier())
                    .put("EfaEnabled", system.storage().efa());
        }
        if (system.storage().efa()) {
            lustre.putObject("MetadataConfiguration").put("Mode", "AUTOMATIC");
        }
        return request;
    }

    private ObjectNode provisioning(boolean fsx) {
        ObjectNode parameters = Json.object()
                .put("version", "1.0.0")
                .put("workload_manager", "slurm")
                .put("controller_group", CONTROLLERS);
        ArrayNode groups = parameters.putArray("worker_groups");
        workers.forEach(group ->
                groups.addObject().put("instance_group_name", group.name()).put("partition_name", PARTITION));
        return fsx
                ? parameters
                        .put("fsx_dns_name", "fs-" + PLACEHOLDER + ".fsx." + plan.region() + ".amazonaws.com")
                        .put("fsx_mountname", PLACEHOLDER)
                : parameters;
    }

    /** A reservation's nodes exist in its zone only, so the placeholder names it. */
    private String subnet() {
        return "subnet-" + PLACEHOLDER
                + purchase.reservations().stream()
                        .flatMap(reservation -> reservation.zone().stream())
                        .findFirst()
                        .map(zone -> "-" + safe(zone))
                        .orElse("");
    }

    private String arn(String service, String kind) {
        return "arn:aws:" + service + ":" + plan.region() + ":" + ACCOUNT + ":" + kind + "/" + PLACEHOLDER;
    }

    /** Fit for a file's name and for a shell. */
    static String safe(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9._]+", "-").replaceAll("^[-.]+|-$", "");
        return plain.isEmpty() ? "job" : plain.substring(0, Math.min(60, plain.length()));
    }
}
