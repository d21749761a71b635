package dev.podplan.scenarios.internal.pricelist;

import dev.podplan.scenarios.internal.aws.PriceListApi.Request;
import dev.podplan.scenarios.internal.prices.Items;
import dev.podplan.scenarios.internal.prices.Product;
import dev.podplan.scenarios.internal.prices.Regions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which rows of the Price List an update is after. One instance type has a dozen rows (hosting, notebooks, spot
 * training, reserved clusters), so only an exact usage type counts.
 *
 * @param region empty for any
 * @param instances without {@code ml.}; empty for all with accelerators and all that are {@code known}
 */
record Wanted(Optional<String> region, Set<Product> products, Set<String> instances, Set<String> known) {
    /** The region's prefix, such as {@code USE1-} or {@code EU-}, is absent from EC2's rows for us-east-1. */
    private static final Pattern USAGE = Pattern.compile(
            "(?:[A-Z]{2,4}\\d?-)?(?:(Cluster|Train|TrainingPlanUpfrontFee):ml\\.([a-z0-9-]+\\.[a-z0-9-]+)"
                    + "|BoxUsage:([a-z0-9-]+\\.[a-z0-9-]+)|Storage(?:\\.SSD\\.(125|250|500|1000))?)");

    private static final Map<String, Product> SAGEMAKER = Map.of(
            "Cluster",
            Product.HYPERPOD,
            "Train",
            Product.TRAINING_JOB,
            "TrainingPlanUpfrontFee",
            Product.TRAINING_PLAN);

    private static final Map<String, String> PLAIN_LINUX =
            Map.of("operatingSystem", "Linux", "tenancy", "Shared", "preInstalledSw", "NA", "capacitystatus", "Used");

    /** Capacity Block rows share every other attribute. Older rows lack these, so they are not sent as filters. */
    private static final Map<String, String> ON_DEMAND =
            Map.of("marketoption", "OnDemand", "operation", "RunInstances");

    /** The filters only save traffic: {@link #subject} checks every row again. */
    List<Request> requests(String inRegion) {
        List<Request> requests = new ArrayList<>();
        Map<String, String> here = Map.of("regionCode", inRegion);
        if (!Collections.disjoint(products, SAGEMAKER.values())) {
            requests.addAll(perInstance("AmazonSageMaker", here, "instanceName", Product.HYPERPOD));
        }
        if (products.contains(Product.EC2)) {
            requests.addAll(
                    perInstance("AmazonEC2", with(PLAIN_LINUX, "regionCode", inRegion), "instanceType", Product.EC2));
        }
        if (products.contains(Product.FSX)) {
            requests.add(new Request("AmazonFSx", with(here, "fileSystemType", "Lustre")));
        }
        return requests;
    }

    /** Whether a row with this usage type could be of use: a quick test before its other attributes are read. */
    static boolean isCandidate(String usageType) {
        return USAGE.matcher(usageType).matches();
    }

    /** What the row prices, in whichever region, if that is wanted. */
    Optional<PricedItem> subject(Attributes row) {
        Matcher usage = USAGE.matcher(row.get("usagetype"));
        String place = row.get("regionCode").isEmpty()
                ? Regions.at(row.get("location")).orElse("")
                : row.get("regionCode");
        if (!usage.matches() || !Regions.known().contains(place)) {
            return Optional.empty();
        }
        PricedItem subject;
        boolean fits;
        if (usage.group(1) != null) {
            subject = new PricedItem(
                    Objects.requireNonNull(SAGEMAKER.get(usage.group(1))), "ml." + usage.group(2), place);
            fits = wants(usage.group(2));
        } else if (usage.group(3) != null) {
            subject = new PricedItem(Product.EC2, usage.group(3), place);
            fits = wants(usage.group(3)) && row.agrees(PLAIN_LINUX) && row.agrees(ON_DEMAND);
        } else {
            subject = new PricedItem(
                    Product.FSX, usage.group(4) == null ? "scratch-2" : "persistent-2-" + usage.group(4), place);
            fits = row.get("fileSystemType").equals("Lustre") && row.agrees(Map.of("storageType", "SSD"));
        }
        return fits && products.contains(subject.product()) ? Optional.of(subject) : Optional.empty();
    }

    private boolean wants(String instance) {
        return instances.isEmpty()
                ? Items.accelerated(instance) || known.contains(instance)
                : instances.contains(instance);
    }

    private List<Request> perInstance(String service, Map<String, String> filters, String field, Product spelling) {
        return instances.isEmpty()
                ? List.of(new Request(service, new TreeMap<>(filters)))
                : instances.stream()
                        .sorted()
                        .map(instance -> new Request(service, with(filters, field, spelling.spell(instance))))
                        .toList();
    }

    private static Map<String, String> with(Map<String, String> filters, String field, String value) {
        Map<String, String> more = new TreeMap<>(filters);
        more.put(field, value);
        return more;
    }
}
