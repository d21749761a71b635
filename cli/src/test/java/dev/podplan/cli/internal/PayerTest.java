package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The payer's money, on a run of 100 hours that costs $40 an hour. */
class PayerTest {
    private static final String RUN = Scenarios.PLAIN + "purchase: {options: on-demand}\n";
    private static final String IN_YEN = RUN + "currency: {code: JPY, per_usd: 150}\n";

    /** A term of five days from the start, and $20 a node-hour after it. */
    private static final String VENDOR =
            Scenarios.PLAIN.replace("$10", "$20").replace("cluster: {", "cluster: {platform: custom, ") + """
            currency: {code: JPY, per_usd: 140..165}
            purchase:
              offerings: [{id: acme-5-days, nodes: 4, start: 2027-01-11T11:30Z, end: 2027-01-16T11:30Z, upfront: ¥500k}]
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"¥600k", "￥600,000", "600k JPY", "JPY 600000", "0.6M yen", "600000円", "JP¥600k", "$4k"})
    void aBudgetMayBeWrittenInThePayersCurrency(String budget) {
        Run run = simulate(IN_YEN, "budget=" + budget);

        assertThat(run.number("limits.budget_usd")).isEqualTo(4000);
        assertThat(run.number("within_budget")).isEqualTo(1);
    }

    @Test
    void anAmountInAnotherCurrencyIsRefusedAndNeverReadAsDollars() {
        assertThat(simulate(RUN, "budget=¥600k").err()).contains("is not in US dollars", "per_usd");
        assertThat(simulate(IN_YEN, "budget=€4k").err()).contains("neither in US dollars nor in JPY");
        assertThat(simulate(IN_YEN, "budget=4k EUR").err()).contains("neither in US dollars nor in JPY");
        assertThat(simulate(IN_YEN, "budget=-¥5").code()).isEqualTo(ExitCode.BAD_INPUT);
    }

    @Test
    void extrasAndPricesMayBeWrittenInItToo() {
        Run run = simulate(IN_YEN, "extras={name: staff, amount: ¥150k}", "prices.on_demand=¥3000/hr");

        assertThat(run.number("cost_usd.lines.extras")).isCloseTo(1000, within(1e-6));
        assertThat(run.number("cost_usd.lines.on_demand")).isCloseTo(8000, within(1e-6));
    }

    /** The bill is $4,000 for certain, so a budget of 4,000 × r yen holds as often as the rate stays below r. */
    @ParameterizedTest
    @CsvSource({"560000, 0.1", "607947, 0.5", "660000, 0.9"})
    void anUncertainRateMovesTheChanceOfKeepingToABudgetInYen(long yen, double chance) {
        Run run = simulate(IN_YEN, "currency.per_usd=140..165", "budget=" + yen + " JPY", "runs=20000");

        assertThat(run.number("within_budget")).isCloseTo(chance, within(0.011));
        assertThat(run.number("cost_usd.p90")).isCloseTo(4000, within(1e-6));
    }

    @Test
    void itMovesNeitherABudgetInDollarsNorWhatIsOwedInYen() {
        String range = "currency.per_usd=140..165";

        assertThat(simulate(IN_YEN, range, "budget=$4000", "runs=200").number("within_budget"))
                .isEqualTo(1);
        assertThat(simulate(IN_YEN, range, "budget=¥600k", "prices.on_demand=¥1500", "runs=200")
                        .number("within_budget"))
                .isEqualTo(1);
    }

    /** With 10% tax. A cloud credit comes off before tax, and a subsidy leaves the tax due. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: promo, amount: $1000}                       | 1000 | 3300
            {name: promo, amount: $9000}                       | 4000 | 0
            {name: promo, amount: ¥150k}                       | 1000 | 3300
            {name: grant, share: 25%}                          | 1000 | 3400
            {name: grant, share: 50%, amount: $500}            | 500  | 3900
            [{share: 50%}, {amount: $1000}]                    | 2500 | 1800
            {amount: $3000, expires: 2027-01-12T12:30Z}        | 1000 | 3300
            [{amount: $3500}, {amount: $3000, expires: 25h}]   | 4000 | 0
            {amount: $3000, expires: 2026-12-31}               | 0    | 4400
            {amount: $3000, covers: [reservation, storage]}    | 0    | 4400
            """)
    void creditsLowerWhatIsOwed(String credits, double relief, double owed) {
        Run run = simulate(IN_YEN, "tax=10%", "credits=" + credits, "budget=$3350");

        assertThat(run.number("cost_usd.mean")).isCloseTo(owed, within(1e-6));
        assertThat(run.number("within_budget")).isEqualTo(owed <= 3350 ? 1 : 0);
        if (relief > 0) {
            assertThat(run.number("cost_usd.lines.credits")).isCloseTo(-relief, within(1e-6));
        }
    }

    /** Eight nodes end sooner, but take 8 × 6 node-seconds a step where four take 4 × 10. */
    @Test
    void ofPlansThatCreditsPayInFullTheOneThatUsesFewestWins() {
        Run run = Scenarios.json(
                folder,
                "plan",
                RUN,
                "jobs.train.measured=[{nodes: 4, step_time: 10s}, {nodes: 8, step_time: 6s}]",
                "cluster.nodes=4,8",
                "credits={amount: $1M}");

        assertThat(run.number("plan.nodes")).isEqualTo(4);
        assertThat(run.number("sign_off.approve_usd")).isZero();
    }

    /** Five days cost 4 × 119 × $9 = $4,284 up front, more than on-demand, but only they fall due before the credit lapses. */
    @Test
    void aCreditThatIsAboutToExpireMakesPrepayingCheaper() {
        String scenario = Scenarios.PLAIN.replace("$10}", "$10, training_plan: $9}")
                + "purchase: {options: [on-demand, training-plan], days: 5}\n";
        Run run = Scenarios.json(folder, "plan", scenario, "credits={amount: $3000, expires: 1h}");

        assertThat(Scenarios.json(folder, "plan", scenario).number("cost_usd.mean"))
                .isCloseTo(4000, within(1e-6));
        assertThat(run.number("cost_usd.mean")).isCloseTo(1284, within(1e-6));
        run.assertWarns("credit-for-fee", "exclude upfront fees");
    }

    /** 48 of the 100 hours are in January. The credit is used up by then, and extras come last. */
    @Test
    void eachMonthHasWhatFallsDueInIt() {
        Run run = simulate(
                RUN, "start=2027-01-30T00:00Z", "tax=10%", "credits={amount: $920}", "extras={name: x, amount: $20}");

        assertThat(run.each("payments", "month")).containsExactly("2027-01", "2027-02");
        assertThat(run.number("payments.0.mean_usd")).isCloseTo((1920 - 920) * 1.1, within(1e-6));
        assertThat(run.number("payments.1.mean_usd")).isCloseTo((2080 + 20) * 1.1, within(1e-6));
        assertThat(run.number("payments.1.lines.0.quantity")).isCloseTo(4 * 52, within(1e-6));
    }

    /** The fee is paid in January. The reservation gives 71 hours, so the other 29 are on demand, all in February. */
    @Test
    void aFeeIsDueWhenItIsBoughtAndItsTailAfterIt() {
        Run run = simulate(Scenarios.PLAIN + """
                purchase:
                  segments:
                    - {kind: training-plan, nodes: 4, start: 2027-01-29T11:30Z, end: 2027-02-01T11:30Z, upfront: $2000}
                    - {kind: on-demand, nodes: 4}
                """);

        assertThat(run.number("payments.0.mean_usd")).isCloseTo(2000, within(1e-6));
        assertThat(run.number("payments.1.mean_usd")).isCloseTo(29 * 40, within(1e-6));
    }

    @Test
    void anotherVendorsContractIsBoughtWhereItIsCheaperAndKeepsItsCurrencyInThePlan() {
        Run run = Scenarios.json(folder, "plan", VENDOR, "budget=¥500k", "runs=100");
        Run again = simulate(run.text("plan_yaml"));

        assertThat(run.each("plan.purchase.segments", "kind")).containsExactly("contract");
        assertThat(run.number("cost_usd.mean")).isCloseTo(500_000 / Math.sqrt(140 * 165), within(0.01));
        assertThat(run.number("within_budget")).isEqualTo(1);
        assertThat(again.number("within_budget")).isEqualTo(1);
        assertThat(Run.of("reserve", Scenarios.write(folder, "vendor.yaml", VENDOR), "--format", "markdown")
                        .out())
                .contains("A contract of 4 nodes for 5 days")
                .doesNotContain("aws ", "Ask AWS", "AWS offers");
    }

    /** A job that starts over loses half its 100 hours on average. Half-way through, 10% / 90% of the chance is left. */
    @ParameterizedTest
    @CsvSource({"100%, 0, 150", "20%, 0, 110", "20%, 18000, 58.333"})
    void startingOverAddsTheWorkThatIsThrownAway(String chance, int done, double hours) {
        Run run = simulate(
                done == 0 ? RUN : RUN + "progress: {as_of: 2027-01-14T00:00Z, spent: $0, steps_done: " + done + "}\n",
                "jobs.train.start_over=" + chance,
                "runs=20000");

        assertThat(run.number("hours.mean")).isCloseTo(hours, within(4 * run.number("hours.std_error")));
        assertThat(run.number("cost_usd.mean")).isCloseTo(40 * run.number("hours.mean"), within(1e-4));
    }

    /** One run in five loses from 0 to 100 hours, so nine in ten end within 150: that takes 7 reserved days, not 5. */
    @ParameterizedTest
    @ValueSource(strings = {"jobs.train.name=train", "jobs.train.after=[]"})
    void theReservationAllowsForStartingOver(String chainOrProgramme) {
        Run run = Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN,
                chainOrProgramme,
                "jobs.train.start_over=20%",
                "purchase.options=training-plan",
                "runs=4000");

        assertThat(run.number("plan.purchase.days")).isEqualTo(7);
        assertThat(run.number("hours.lines.training")).isCloseTo(100, within(1e-6));
    }

    private Run simulate(String scenario, String... settings) {
        return Scenarios.json(folder, "simulate", scenario, settings);
    }
}
