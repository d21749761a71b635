package dev.podplan.reports.internal.export;

import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.format.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The AWS requests and job scripts for a plan. Whatever belongs to the user's account is a placeholder. */
public final class ClusterFiles {
    /** Passes the patterns that AWS sets for ids and names, so that only the account's own check fails on it. */
    static final String PLACEHOLDER = "REPLACE-ME";

    private static final String ACCOUNT = "000000000000";
    private static final String CONTROLLERS = "controller-group";
    private static final String WORKERS = "worker-group";
    static final String PARTITION = "gpu";

    private final Plan plan;
    private final Site site;
    private final List<Setting> settings;
    private final boolean slurm;

    private ClusterFiles(PlanResult result) {
        this.plan = result.best().plan();
        this.site = plan.site();
        this.settings = result.settings();
        this.slurm = site.platform().name().equals("hyperpod-slurm");
    }

    /** By name under {@code deploy/}; none for a platform other than HyperPod. */
    public static Map<String, String> of(PlanResult result) {
        return result.best().plan().site().platform().name().startsWith("hyperpod")
                ? new ClusterFiles(result).files()
                : Map.of();
    }

    private Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("deploy/create-cluster.json", Json.render(cluster()));
        Optional<FileSystem> fsx = plan.config()
                .storage()
                .filter(system -> system.storage().type().name().startsWith("fsx-"));
        fsx.ifPresent(system -> files.put("deploy/create-file-system.json", Json.render(fileSystem(system))));
        if (slurm) {
            files.put("deploy/provisioning_parameters.json", Json.render(provisioning(fsx.isPresent())));
        }
        List<JobPlan.Train> jobs = plan.config().trainingJobs();
        for (int i = 0; i < jobs.size(); i++) {
            String name = (jobs.size() > 1 ? (i + 1) + "-" : "")
                    + safe(jobs.get(i).job().name());
            new LaunchScript(new JobSettings(name, jobs.get(i), site.instance().gpus(), preset(jobs.get(i))), slurm)
                    .files()
                    .forEach((file, text) -> files.put("deploy/" + file, text));
        }
        return files;
    }

    private String preset(JobPlan.Train job) {
        return settings.stream()
                .filter(setting ->
                        setting.path().equals(List.of("jobs", job.job().name(), "model")))
                .map(setting -> safe(setting.value()))
                .findFirst()
                .orElse(PLACEHOLDER);
    }

    private JsonObject cluster() {
        List<JsonObject> groups = new ArrayList<>();
        String controller = site.cluster().controller();
        if (!controller.isEmpty() || slurm) {
            // Slurm cannot run without one, whether or not the plan has priced it.
            groups.add(group(
                    CONTROLLERS,
                    "ml." + (controller.isEmpty() ? "m5.xlarge" : controller.replaceFirst("^ml\\.", "")),
                    1));
        }
        groups.add(workers());
        JsonObject cluster = new JsonObject()
                .put("ClusterName", "podplan")
                .put("InstanceGroups", groups)
                .put(
                        "VpcConfig",
                        new JsonObject()
                                .put("SecurityGroupIds", List.of("sg-" + PLACEHOLDER))
                                .put("Subnets", List.of(subnet())))
                .put("NodeRecovery", "Automatic");
        if (!slurm) {
            cluster.put("Orchestrator", Map.of("Eks", Map.of("ClusterArn", arn("eks", "cluster"))));
        }
        if (spot()) {
            cluster.put("NodeProvisioningMode", "Continuous");
        }
        if (plan.config().trainingJobs().stream().anyMatch(job -> job.saves().mode() == CheckpointMode.TIERED)) {
            cluster.put("TieredStorageConfig", Map.of("Mode", "Enable"));
        }
        return cluster;
    }

    private JsonObject workers() {
        JsonObject workers = group(WORKERS, site.instanceName(), plan.config().heldNodes());
        if (plan.purchase().uses(PurchaseKind.TRAINING_PLAN)) {
            workers.put("TrainingPlanArn", arn("sagemaker", "training-plan"));
        }
        if (spot()) {
            workers.put("CapacityRequirements", Map.of("Spot", Map.of()));
        }
        // EBS calls a GiB a GB.
        long volume = (long) Math.ceil(site.cluster().volume().gib() - 1e-6);
        if (volume > 0) {
            workers.put("InstanceStorageConfigs", List.of(Map.of("EbsVolumeConfig", Map.of("VolumeSizeInGB", volume))));
        }
        if (settings.stream()
                .anyMatch(setting -> setting.path().equals(List.of("cluster", "deep_health_check"))
                        && setting.value().matches(".*[1-9].*"))) {
            workers.put("OnStartDeepHealthChecks", List.of("InstanceStress", "InstanceConnectivity"));
        }
        return workers;
    }

    private boolean spot() {
        return plan.purchase().uses(PurchaseKind.SPOT)
                && plan.purchase().reservations().isEmpty();
    }

    private static JsonObject group(String name, String type, int count) {
        return new JsonObject()
                .put("InstanceGroupName", name)
                .put("InstanceType", type)
                .put("InstanceCount", count)
                .put(
                        "LifeCycleConfig",
                        new JsonObject()
                                .put("SourceS3Uri", "s3://sagemaker-" + PLACEHOLDER + "/lifecycle/")
                                .put("OnCreate", "on_create.sh"))
                .put("ExecutionRole", "arn:aws:iam::" + ACCOUNT + ":role/" + PLACEHOLDER)
                .put("ThreadsPerCore", 1);
    }

    private JsonObject fileSystem(FileSystem system) {
        String type = system.storage()
                .type()
                .name()
                .substring("fsx-".length())
                .toUpperCase(Locale.ROOT)
                .replace('-', '_');
        JsonObject lustre = new JsonObject().put("DeploymentType", type);
        if (type.startsWith("PERSISTENT")) {
            lustre.put("PerUnitStorageThroughput", system.tier())
                    .put("EfaEnabled", system.storage().efa());
        }
        if (system.storage().efa()) {
            lustre.put("MetadataConfiguration", Map.of("Mode", "AUTOMATIC"));
        }
        return new JsonObject()
                .put("FileSystemType", "LUSTRE")
                .put("FileSystemTypeVersion", "2.15")
                .put("StorageType", "SSD")
                .put("StorageCapacity", system.capacityGib())
                .put("SubnetIds", List.of(subnet()))
                .put("SecurityGroupIds", List.of("sg-" + PLACEHOLDER))
                .put("LustreConfiguration", lustre);
    }

    private JsonObject provisioning(boolean fsx) {
        JsonObject parameters = new JsonObject()
                .put("version", "1.0.0")
                .put("workload_manager", "slurm")
                .put("controller_group", CONTROLLERS)
                .put(
                        "worker_groups",
                        List.of(new JsonObject()
                                .put("instance_group_name", WORKERS)
                                .put("partition_name", PARTITION)));
        return fsx
                ? parameters
                        .put("fsx_dns_name", "fs-" + PLACEHOLDER + ".fsx." + site.region() + ".amazonaws.com")
                        .put("fsx_mountname", PLACEHOLDER)
                : parameters;
    }

    /** A reservation's nodes exist in its zone only, so the placeholder names it. */
    private String subnet() {
        return "subnet-" + PLACEHOLDER
                + plan.purchase().reservations().stream()
                        .flatMap(reservation -> reservation.zone().stream())
                        .findFirst()
                        .map(zone -> "-" + safe(zone))
                        .orElse("");
    }

    private String arn(String service, String kind) {
        return "arn:aws:" + service + ":" + site.region() + ":" + ACCOUNT + ":" + kind + "/" + PLACEHOLDER;
    }

    /** Fit for a file's name and for a shell. */
    static String safe(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9._]+", "-").replaceAll("^[-.]+|-$", "");
        return plain.isEmpty() ? "job" : plain.substring(0, Math.min(60, plain.length()));
    }
}
