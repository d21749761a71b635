package dev.podplan.cli.internal;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.prices.PriceLine;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.Product;
import dev.podplan.scenarios.internal.prices.Rate;
import dev.podplan.scenarios.internal.prices.Regions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which prices a command is about. */
final class PriceOptions {
    @Option(names = "--region", paramLabel = "REGION", description = "Default: " + Regions.DEFAULT + ".")
    private @Nullable String region;

    @Option(names = "--instance", paramLabel = "TYPE", split = ",", description = "Only these instance types.")
    private List<String> instances = new ArrayList<>();

    @Option(
            names = "--product",
            paramLabel = "NAME",
            split = ",",
            description = "Only these products, such as hyperpod, training-job, training-plan, ec2 or fsx.")
    private List<String> products = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "As in a scenario: region=REGION or cluster.instance=TYPE.")
    private Map<String, String> settings = new LinkedHashMap<>();

    Optional<String> region() {
        return Optional.ofNullable(region)
                .or(() -> setting("region"))
                .map(text -> OptionValues.parse("--region", text, Regions.REGION));
    }

    List<String> instances() {
        return Stream.concat(
                        instances.stream(),
                        setting("cluster.instance").stream().flatMap(list -> Stream.of(list.split(",", -1))))
                .toList();
    }

    List<Product> products(Predicate<Product> allowed) {
        Parser<Product> product =
                Words.oneOf(Stream.of(Product.values()).filter(allowed).toList(), Format::word);
        return products.stream()
                .map(text -> OptionValues.parse("--product", text, product))
                .toList();
    }

    static PriceLine line(Rate rate) {
        return new PriceLine(
                Format.word(rate.product()),
                rate.item(),
                rate.region(),
                rate.product().unit(),
                rate.price());
    }

    private Optional<String> setting(String key) {
        Parser<String> known = Words.oneOf(List.of("region", "cluster.instance"), name -> name);
        return settings.entrySet().stream()
                .filter(setting ->
                        OptionValues.parse("--set", setting.getKey(), known).equals(key))
                .map(Map.Entry::getValue)
                .reduce((earlier, later) -> later);
    }
}
