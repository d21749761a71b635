package dev.podplan.cli.internal;

import dev.podplan.reports.internal.files.FileChanges;
import dev.podplan.reports.internal.prices.UpdateReport;
import dev.podplan.scenarios.internal.pricelist.PriceUpdate;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.prices.PriceFile;
import dev.podplan.scenarios.internal.prices.Product;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "update",
        description = "Refresh HyperPod, training job, training plan, EC2 and FSx rates from AWS's Price List.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan prices update --region us-west-2 --profile research",
            "  podplan prices update --from index.json",
            "",
            "Bulk offer files need no account. SERVICE is AmazonSageMaker, AmazonEC2 or AmazonFSx:",
            "  https://pricing.us-east-1.amazonaws.com/offers/v1.0/aws/SERVICE/current/REGION/index.json"
        })
final class UpdatePricesCommand implements Callable<Integer> {
    @ParentCommand
    private PricesCommand prices;

    @Mixin
    private PriceOptions which;

    @Option(
            names = {"--from", "--file"},
            paramLabel = "FILE",
            description = "Read this bulk offer file (JSON or CSV) instead of calling AWS. May be repeated.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--force", description = "Accept a rate ten times above or below the one in use.")
    private boolean force;

    @Mixin
    private AwsOptions aws;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        Surroundings surroundings = prices.surroundings();
        Delivery delivery = output.after(surroundings, files);
        LocalDate today = surroundings.today();
        PriceBook book = PriceBook.load(surroundings.home());
        PriceUpdate update = files.isEmpty()
                ? PriceUpdate.fromApi(aws.account(surroundings), today, scope(), book)
                : PriceUpdate.fromFiles(files, scope(), book);
        PriceFile file = PriceFile.in(surroundings.home());
        if (!update.rates().isEmpty()) {
            new FileChanges()
                    .write(file.path(), file.with(update.rates(), today))
                    .apply();
        }
        List<UpdateReport.Change> changes = update.rates().stream()
                .map(rate -> new UpdateReport.Change(
                        PriceOptions.line(rate), book.find(rate.product(), rate.item(), rate.region())))
                .toList();
        delivery.deliver(new UpdateReport(update.region(), file.path().toString(), changes, update.warnings()));
        return ExitCode.DONE;
    }

    private PriceUpdate.Scope scope() {
        List<PriceOptions> both = List.of(which, prices.which());
        return new PriceUpdate.Scope(
                which.region().or(prices.which()::region),
                both.stream()
                        .flatMap(given -> given.products(Product::inPriceList).stream())
                        .toList(),
                both.stream().flatMap(given -> given.instances().stream()).toList(),
                force);
    }
}
