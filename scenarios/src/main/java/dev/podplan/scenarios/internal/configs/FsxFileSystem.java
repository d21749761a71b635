package dev.podplan.scenarios.internal.configs;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The JSON of {@code aws fsx create-file-system} or {@code describe-file-systems}, for Lustre. */
final class FsxFileSystem implements ConfigFormat {
    @Override
    public boolean recognises(Config file) {
        return !systems(file).isEmpty();
    }

    private static List<Config> systems(Config file) {
        return Stream.concat(Stream.of(file, file.at("FileSystem")), file.at("FileSystems").items().stream())
                .filter(system -> system.has("LustreConfiguration"))
                .toList();
    }

    @Override
    public void read(Config file) {
        if (systems(file).size() > 1) {
            file.reject("FileSystems", "lists several. Pick one: aws fsx describe-file-systems --file-system-ids ID");
            return;
        }
        Config system = systems(file).get(0);
        Config lustre = system.at("LustreConfiguration");
        lustre.text("DeploymentType")
                .ifPresent(type -> file.say(
                        Fact.STORAGE_TYPE,
                        "fsx-" + type.toLowerCase(Locale.ROOT).replace('_', '-')));
        lustre.read(Fact.STORAGE_THROUGHPUT, "PerUnitStorageThroughput");
        system.count("StorageCapacity").ifPresent(gib -> file.say(Fact.STORAGE_CAPACITY, gib + "GiB"));
        if (lustre.has("EfaEnabled")) {
            file.say(Fact.STORAGE_EFA, lustre.isOn("EfaEnabled"));
        }
        ProvisioningParameters.readRegion(system.words("DNSName"), file);
    }
}
