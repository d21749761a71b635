package dev.podplan.scenarios.internal.bills;

import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.UsageType;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.Regions;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The catalog's table of usage types, as it applies to one plan. */
public final class UsageTypes {
    private static final Section TABLE = Section.bundled("usage-types.yaml");
    private static final List<Entry> ENTRIES =
            TABLE.sections("types").stream().map(UsageTypes::entry).toList();
    private static final Map<String, String> PREFIXES = texts("prefixes");
    private static final Map<String, Pattern> SERVICES = texts("services").entrySet().stream()
            .collect(Collectors.toMap(
                    Map.Entry::getKey, names -> Pattern.compile(names.getValue(), Pattern.CASE_INSENSITIVE)));
    private static final List<String> BARE = TABLE.list("bare", Words.TEXT);

    /** The region whose usage types may lack a prefix. */
    private static final String FIRST_REGION = "us-east-1";

    private static final Pattern PREFIXED = Pattern.compile("(?i)(EU|[A-Z]{2,4}\\d)-(.+)");

    private record Entry(
            CostLine line,
            List<String> platforms,
            String service,
            String type,
            Optional<Pattern> also,
            Optional<String> storage,
            boolean ifPlanned,
            boolean verified) {}

    private final Site site;
    private final Set<CostLine> planned;
    private final int tier;
    private final List<Entry> entries;

    private UsageTypes(Evaluation plan) {
        this.site = plan.plan().site();
        this.planned = plan.outcome().costLines().keySet();
        this.tier = plan.config().storage().map(FileSystem::tier).orElse(0);
        this.entries = ENTRIES.stream()
                .filter(entry -> entry.platforms().contains(site.platform().name()))
                .filter(entry -> !entry.ifPlanned() || isPlanned(entry))
                .toList();
    }

    public static UsageTypes of(Evaluation plan) {
        return new UsageTypes(plan);
    }

    /** What a bill calls each line of the plan. The table has none for other clouds than AWS. */
    public Map<CostLine, UsageType> names() {
        Map<CostLine, UsageType> names = new EnumMap<>(CostLine.class);
        entries.stream()
                .filter(this::isPlanned)
                .forEach(entry -> names.putIfAbsent(
                        entry.line(), new UsageType(entry.service(), prefix(entry) + filled(entry), entry.verified())));
        return names;
    }

    /**
     * Which line a row of a bill belongs to. Any of the three names may be empty. A row with a service and no usage type
     * is of that service's first line, which is all that can be said of it.
     */
    Charge.Item item(Charge.Kind kind, String serviceName, String usageType, String region) {
        Matcher prefixed = PREFIXED.matcher(usageType);
        String type = prefixed.matches() ? prefixed.group(2) : usageType;
        String service = serviceName.isEmpty() ? serviceOf(type) : code(serviceName);
        List<Entry> ofService = entries.stream()
                .filter(entry -> entry.service().equals(service))
                .toList();
        if (ofService.isEmpty()) {
            // One item for a whole service keeps the memory small, however many usage types it has.
            return new Charge.Item(
                    kind, service, service.isEmpty() ? usageType : "", Optional.empty(), Charge.Omission.OTHER_SERVICE);
        }
        boolean here = prefixed.matches()
                ? prefixed.group(1).equalsIgnoreCase(PREFIXES.get(site.region()))
                : Regions.known().contains(region)
                        ? region.equals(site.region())
                        : type.isEmpty()
                                || type.equals(ExportPart.NO_USAGE_TYPE)
                                || site.region().equals(FIRST_REGION);
        Optional<CostLine> line = ofService.stream()
                .filter(entry -> here && (type.isEmpty() || matches(entry, type)))
                .map(Entry::line)
                .findFirst();
        Charge.Omission otherwise = !here
                ? Charge.Omission.OTHER_REGION
                : ofService.stream().anyMatch(entry -> isOfAnyInstance(entry, type))
                        ? Charge.Omission.OTHER_INSTANCE
                        : Charge.Omission.OTHER_USAGE;
        return new Charge.Item(kind, service, usageType, line, otherwise);
    }

    private boolean isPlanned(Entry entry) {
        return planned.contains(entry.line())
                && (entry.storage().isEmpty()
                        || entry.storage()
                                .equals(site.storage()
                                        .map(storage -> storage.type().name())));
    }

    private String prefix(Entry entry) {
        return site.region().equals(FIRST_REGION) && BARE.contains(entry.service())
                ? ""
                : PREFIXES.get(site.region()) + "-";
    }

    private String filled(Entry entry) {
        return entry.type()
                .replace("{instance}", site.instance().name())
                .replace("{tier}", Integer.toString(tier))
                .replace("{controller}", site.cluster().controller().replaceFirst("^ml\\.", ""));
    }

    private boolean matches(Entry entry, String type) {
        return filled(entry).equalsIgnoreCase(type)
                || entry.also().filter(also -> also.matcher(type).matches()).isPresent();
    }

    private static boolean isOfAnyInstance(Entry entry, String type) {
        int at = entry.type().indexOf("{instance}");
        return at > 0 && type.regionMatches(true, 0, entry.type(), 0, at);
    }

    private String serviceOf(String type) {
        return entries.stream()
                .filter(entry -> matches(entry, type) || isOfAnyInstance(entry, type))
                .map(Entry::service)
                .findFirst()
                .orElse("");
    }

    private static String code(String serviceName) {
        return SERVICES.entrySet().stream()
                .filter(service -> service.getValue().matcher(serviceName).find())
                .map(Map.Entry::getKey)
                .min(Comparator.naturalOrder())
                .orElse(serviceName);
    }

    private static Entry entry(Section keys) {
        return new Entry(
                keys.get("line", Words.oneOf(List.of(CostLine.values()), CostLine::key)),
                keys.list("platforms", Words.TEXT),
                keys.get("service", Words.TEXT),
                keys.get("type", Words.TEXT),
                keys.optional("also", text -> Pattern.compile(text, Pattern.CASE_INSENSITIVE)),
                keys.optional("storage", Words.TEXT),
                keys.optional("if_planned", Words.BOOLEAN).orElse(false),
                keys.optional("verified", Words.BOOLEAN).orElse(true));
    }

    private static Map<String, String> texts(String block) {
        Section section = TABLE.section(block);
        return section.keys().stream().collect(Collectors.toMap(key -> key, key -> section.get(key, Words.TEXT)));
    }
}
