package dev.podplan.cli.internal;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.reports.internal.prices.PriceLine;
import dev.podplan.reports.internal.prices.PricesReport;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.prices.Rate;
import dev.podplan.scenarios.internal.prices.Regions;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "prices",
        description = "Which prices are in use, and from when?",
        subcommands = UpdatePricesCommand.class,
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan prices",
            "  podplan prices --region ap-northeast-1 --instance ml.p5.48xlarge --format markdown",
            "  podplan prices update --region us-west-2"
        })
final class PricesCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Mixin
    private PriceOptions which;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        PriceBook book = PriceBook.load(surroundings().home());
        String region = which.region().orElse(Regions.DEFAULT);
        List<Rate> rates = book.rates(region, which.products(any -> true), which.instances());
        List<PriceLine> lines = rates.stream().map(PriceOptions::line).toList();
        List<Warning> warnings = book.staleness(rates, surroundings().clock().instant());
        output.after(surroundings(), List.of()).deliver(new PricesReport(region, lines, warnings));
        return ExitCode.DONE;
    }

    Surroundings surroundings() {
        return podplan.surroundings();
    }

    /** Options before {@code update} count too. */
    PriceOptions which() {
        return which;
    }
}
