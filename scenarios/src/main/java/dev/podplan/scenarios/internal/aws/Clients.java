package dev.podplan.scenarios.internal.aws;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Words;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;

/** Builds SDK clients for an account: credentials, endpoint, retries and time limits. */
final class Clients {
    private static final int ATTEMPTS = 8;
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);
    private static final Duration CALL_LIMIT = Duration.ofSeconds(60);

    private final AwsAccount account;

    Clients(AwsAccount account) {
        this.account = account;
    }

    /** Finds the credentials at once, so that their absence is told apart from a failure of the first operation. */
    <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C build(B builder, Operation first) {
        endpoint(first).ifPresent(builder::endpointOverride);
        ProfileFile profiles;
        AwsCredentialsProvider credentials;
        try {
            profiles = profiles();
            credentials = credentials(profiles);
            credentials.resolveCredentials();
        } catch (RuntimeException e) {
            // Providers fail with all kinds of unchecked exception: a missing token file, a malformed profile.
            throw first.withoutCredentials(e);
        }
        return first.call(() -> builder.region(Region.of(first.region()))
                .credentialsProvider(credentials)
                .httpClientBuilder(UrlConnectionHttpClient.builder().connectionTimeout(CONNECT_LIMIT))
                .overrideConfiguration(settings -> settings.defaultProfileFile(profiles)
                        .defaultProfileName(account.profileInUse())
                        .apiCallTimeout(CALL_LIMIT)
                        .retryStrategy(retries()))
                .build());
    }

    private AwsCredentialsProvider credentials(ProfileFile profiles) {
        if (account.profile().isEmpty() && keys().isPresent()) {
            return StaticCredentialsProvider.create(keys().get());
        }
        // A profile that is named must work. Falling back on the chain could read another account's plans.
        if (account.profile().or(() -> account.variable("AWS_PROFILE")).isPresent()) {
            return ProfileCredentialsProvider.builder()
                    .profileFile(profiles)
                    .profileName(account.profileInUse())
                    .build();
        }
        return DefaultCredentialsProvider.builder().profileFile(profiles).build();
    }

    private Optional<AwsCredentials> keys() {
        return account.variable("AWS_ACCESS_KEY_ID")
                .flatMap(id -> account.variable("AWS_SECRET_ACCESS_KEY")
                        .map(secret -> account.variable("AWS_SESSION_TOKEN")
                                .<AwsCredentials>map(token -> AwsSessionCredentials.create(id, secret, token))
                                .orElseGet(() -> AwsBasicCredentials.create(id, secret))));
    }

    private ProfileFile profiles() {
        ProfileFile.Aggregator files = ProfileFile.aggregator();
        profileFile("AWS_SHARED_CREDENTIALS_FILE", "credentials", ProfileFile.Type.CREDENTIALS)
                .ifPresent(files::addFile);
        profileFile("AWS_CONFIG_FILE", "config", ProfileFile.Type.CONFIGURATION).ifPresent(files::addFile);
        return files.build();
    }

    private Optional<ProfileFile> profileFile(String variable, String name, ProfileFile.Type type) {
        String home = account.variable("HOME").orElseGet(() -> System.getProperty("user.home"));
        Path path = account.variable(variable)
                .map(stated -> Path.of(stated.startsWith("~/") ? home + stated.substring(1) : stated))
                .orElseGet(() -> Path.of(home, ".aws", name));
        return Optional.of(path)
                .filter(Files::isRegularFile)
                .map(file -> ProfileFile.builder().content(file).type(type).build());
    }

    private Optional<URI> endpoint(Operation operation) {
        String forService = "AWS_ENDPOINT_URL_" + operation.service().toUpperCase(Locale.ROOT);
        String name = account.variable(forService).isPresent() ? forService : "AWS_ENDPOINT_URL";
        return account.variable(name)
                .map(url -> url(url).orElseThrow(() -> new BadInputException(
                        new Location("environment", 0),
                        name,
                        Words.quoted(url) + " is not a URL. Write it like https://host:port, or unset it.")));
    }

    private static Optional<URI> url(String text) {
        try {
            return Optional.of(new URI(text)).filter(url -> url.getHost() != null && text.matches("https?://.*"));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** The Price List grants five calls a second, so a throttled call need not wait the SDK's usual whole second. */
    private RetryStrategy retries() {
        return AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(account.variable("AWS_MAX_ATTEMPTS")
                        .filter(count -> count.matches("[1-9]\\d?"))
                        .map(Integer::valueOf)
                        .orElse(ATTEMPTS))
                .backoffStrategy(BackoffStrategy.exponentialDelay(Duration.ofMillis(50), Duration.ofMillis(500)))
                .throttlingBackoffStrategy(
                        BackoffStrategy.exponentialDelay(Duration.ofMillis(200), Duration.ofSeconds(3)))
                .build();
    }
}
