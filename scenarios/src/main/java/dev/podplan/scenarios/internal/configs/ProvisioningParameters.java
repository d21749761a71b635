package dev.podplan.scenarios.internal.configs;

import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** HyperPod's {@code provisioning_parameters.json}. It has no node counts, and shows the region only in FSx's name. */
final class ProvisioningParameters implements ConfigFormat {
    private static final Pattern FSX_NAME = Pattern.compile("\\.fsx\\.([a-z]{2}(?:-[a-z]++)++-\\d)\\.amazonaws");

    @Override
    public boolean recognises(Config file) {
        return file.has("workload_manager", "worker_groups");
    }

    @Override
    public void read(Config file) {
        file.say(Fact.PLATFORM, "hyperpod-slurm");
        readRegion(file.words("fsx_dns_name"), file);
        Set<String> names = new TreeSet<>();
        file.text("controller_group").ifPresent(names::add);
        file.text("login_group").ifPresent(names::add);
        file.at("worker_groups")
                .items()
                .forEach(group -> group.text("instance_group_name").ifPresent(names::add));
        file.say(Fact.PROVISIONED_GROUPS, names);
    }

    static void readRegion(String fsxName, Config file) {
        Matcher name = FSX_NAME.matcher(fsxName);
        if (name.find()) {
            file.say(Fact.REGION, name.group(1), "in FSx's DNS name");
        }
    }
}
