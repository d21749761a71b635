package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.result.ComparisonResult;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the keys that are not the same in all cases. */
final class Changes {
    private static final Set<String> NOT_COMPARED = Set.of("version", "name", "seed", "runs");
    private static final Set<String> HOW_TO_BUY =
            Set.of("purchase.options", "purchase.days", "purchase.lead_time", "purchase.start_on_demand");

    private Changes() {}

    static List<ComparisonResult.ChangedKey> among(List<Case> cases) {
        boolean anySaved = cases.stream().anyMatch(Case::isSaved);
        Map<String, Map<Integer, Setting>> byKey = new LinkedHashMap<>();
        for (int i = 0; i < cases.size(); i++) {
            for (Setting setting : cases.get(i).settings()) {
                if (!NOT_COMPARED.contains(setting.key()) && !(anySaved && saysHowToBuy(setting))) {
                    byKey.computeIfAbsent(setting.key(), key -> new HashMap<>()).put(i, setting);
                }
            }
        }
        return byKey.entrySet().stream()
                .map(entry -> of(entry.getKey(), entry.getValue(), cases.size()))
                .filter(change -> Set.copyOf(change.values()).size() > 1)
                .toList();
    }

    /** A saved plan spells its purchase out, and so has none of these keys. */
    static boolean saysHowToBuy(Setting setting) {
        return HOW_TO_BUY.contains(setting.key());
    }

    private static ComparisonResult.ChangedKey of(String key, Map<Integer, Setting> byCase, int cases) {
        // A default that only some plans need, such as the stall of an async save, follows from a choice.
        boolean follows = byCase.size() < cases
                && byCase.values().stream().allMatch(setting -> setting.origin() == Origin.DEFAULT);
        return new ComparisonResult.ChangedKey(
                key,
                IntStream.range(0, cases)
                        .mapToObj(i -> Optional.ofNullable(byCase.get(i))
                                .map(Setting::value)
                                .orElse(""))
                        .toList(),
                follows || byCase.values().stream().allMatch(setting -> setting.origin() == Origin.CHOSEN));
    }
}
