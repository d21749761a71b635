package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.units.Format;
import java.util.List;

/**
 * How far each assumption moves a plan, when it is held low and then high while all others are still drawn. The ends
 * of a range are set against its median.
 *
 * @param runs of each end
 * @param swings the largest in cost first, without those that move nothing
 * @param ranked the same by how much they matter on either count, since inside a prepaid plan what moves the date may
 *     not move the bill
 */
public record Sensitivity(int runs, List<Swing> swings, List<Swing> ranked, WithoutFailures withoutFailures) {

    /** A range has its P10 and P90 for ends. An exact value gets a what-if, which says nothing of how likely its ends are. */
    public enum Basis {
        RANGE,
        WHAT_IF
    }

    /** What an assumption is counted in. A share runs from 0 to 1, and a ratio to the training time may be more. */
    public enum Unit {
        SECONDS,
        SHARE,

        RATIO,
        NUMBER,
        USD_PER_NODE_HOUR,
        USD_PER_GB_MONTH
    }

    /**
     * One assumption, held at both ends.
     *
     * @param key in the scenario
     */
    public record Swing(String key, String label, Origin origin, Basis basis, End low, End high, Unit unit) {
        public double costUsd() {
            return Math.abs(high.effect().costUsd() - low.effect().costUsd());
        }

        public double hours() {
            return Math.abs(high.effect().hours() - low.effect().hours());
        }
    }

    /**
     * An assumption held at one value.
     *
     * @param value for people to read, such as "3 min"
     * @param amount the same as a number, in the assumption's unit
     */
    public record End(String value, @JsonUnwrapped Effect effect, double amount) {
        public static End of(double amount, Unit unit, Effect effect) {
            String value = switch (unit) {
                case SECONDS -> Format.duration(amount);
                case SHARE, RATIO -> Format.percent(amount);
                case NUMBER -> Format.number(amount);
                case USD_PER_NODE_HOUR, USD_PER_GB_MONTH -> amount < 0.1 ? Format.rate(amount) : Format.cents(amount);
            };
            return new End(value, effect, amount);
        }
    }

    /** The same plan on a cluster where no node fails and no loss spikes. */
    public record WithoutFailures(
            double meanCostUsd,
            double meanHours,
            @JsonIgnore Effect effect) {}

    public List<Swing> foremost(int most) {
        return ranked.stream().limit(most).toList();
    }
}
