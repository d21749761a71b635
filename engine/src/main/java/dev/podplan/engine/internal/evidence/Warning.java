package dev.podplan.engine.internal.evidence;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Comparator;
import java.util.Optional;

/**
 * Something to know before acting on a result. Programs match on the {@code code}, such as {@code exact-step-time}.
 *
 * @param atStakeUsd the part of a plan's bill that it is about; only on the warnings of a plan
 */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public record Warning(String code, String message, Optional<Double> atStakeUsd) {
    /** The code for a plan that keeps the assumptions of the release that wrote it. */
    public static final String EARLIER_RELEASE = "earlier-release";

    /** The code for a quota of the account that would not hold the cluster. */
    public static final String QUOTA_TOO_LOW = "quota-too-low";

    /** One that is about no plan in particular concerns the whole answer, and comes first. */
    public static final Comparator<Warning> MOST_AT_STAKE =
            Comparator.comparingDouble(warning -> -warning.atStakeUsd().orElse(Double.POSITIVE_INFINITY));

    public Warning(String code, String message) {
        this(code, message, Optional.empty());
    }

    public Warning atStake(double usd) {
        return new Warning(code, message, Optional.of(usd));
    }

    /** The same warning about one of several cases. */
    public Warning about(String subject) {
        return new Warning(code, subject + ": " + message, atStakeUsd);
    }
}
