package dev.podplan.scenarios.internal.aws;

import java.util.Map;
import java.util.Optional;

/**
 * Whose credentials to use. It holds no SDK type, so making one loads nothing.
 *
 * @param profile as given with {@code --profile}, which wins over keys in the environment as it does in the AWS CLI
 * @param environment for choosing the profile and for messages; the SDK reads that of the process by itself
 */
public record AwsAccount(Optional<String> profile, Map<String, String> environment) {
    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** Whether the credentials must come from the profile: keys in the environment win over AWS_PROFILE alone. */
    boolean namesAProfile() {
        return profile.isPresent()
                || (variable("AWS_PROFILE").isPresent()
                        && variable("AWS_ACCESS_KEY_ID").isEmpty());
    }

    String profileInUse() {
        return profile.or(() -> variable("AWS_PROFILE")).orElse("default");
    }

    /** Leaves out the environment, which may hold keys. */
    @Override
    public String toString() {
        return "profile " + profileInUse();
    }
}
