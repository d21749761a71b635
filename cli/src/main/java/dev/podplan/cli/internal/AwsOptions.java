package dev.podplan.cli.internal;

import dev.podplan.scenarios.internal.aws.AwsAccount;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which AWS account a command that goes online uses. */
final class AwsOptions {
    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "The AWS profile to use. Default: the standard credential chain.")
    private @Nullable String profile;

    AwsAccount account(Surroundings surroundings) {
        return new AwsAccount(Optional.ofNullable(profile), surroundings.environment());
    }
}
