package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** plan.yaml: the scenario with every decision, default, price, date and the seed fixed. */
public final class PlanYaml {
    private static final String HEADER = "# Written by podplan " + Version.NUMBER + """
            . Every decision, default, price, date and predicted step time is fixed
            # here, so "podplan simulate plan.yaml" repeats the figures. "origins" has each value as it was planned,
            # and where it came from. Changing a value makes it yours, and what depended on it is worked out again.
            """;
    private static final List<String> ORDER = List.of(
            "version",
            "name",
            "purpose",
            "requester",
            "region",
            "timezone",
            "start",
            "deadline",
            "budget",
            "confidence",
            "tolerance",
            "seed",
            "runs",
            "progress",
            "jobs",
            "order",
            "cluster",
            "storage",
            "failures",
            "spot",
            "purchase",
            "prices",
            "discounts",
            "extras",
            "credits",
            "tax",
            "currency",
            Setting.SET_ASIDE);
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    /** A block of keys, or a value where it has none. */
    private static final class Tree {
        final Map<String, Tree> children = new LinkedHashMap<>();
        String value = "";

        Tree at(List<String> path) {
            return path.isEmpty()
                    ? this
                    : children.computeIfAbsent(path.get(0), key -> new Tree()).at(path.subList(1, path.size()));
        }
    }

    private PlanYaml() {}

    public static String of(String name, List<Setting> inForce) {
        Tree root = new Tree();
        root.at(List.of("version")).value = Integer.toString(Version.FORMAT);
        root.at(List.of("written_by")).value = Version.NUMBER;
        root.at(List.of("name")).value = name;
        List<Setting> settings = inForce.stream()
                .sorted(Comparator.comparingInt(
                        setting -> ORDER.indexOf(setting.path().get(0))))
                .toList();
        settings.forEach(setting -> root.at(setting.path()).value = setting.value());
        for (Setting setting : settings) {
            if (setting.isUnder(Setting.SET_ASIDE, "purchase")
                    || Setting.LABELS.contains(setting.key())
                    || setting.value().length() > 200) {
                continue;
            }
            Tree entry = root.at(List.of("origins", setting.key()));
            entry.at(List.of("value")).value = setting.value();
            entry.at(List.of("origin")).value = Format.word(setting.origin());
            if (setting.asOf() != null) {
                entry.at(List.of("as_of")).value = setting.asOf().toString();
            }
            if (!setting.source().isEmpty()) {
                entry.at(List.of("source")).value = setting.source();
            }
        }
        DumpSettings style = DumpSettings.builder()
                .setSchema(new FailsafeSchema())
                .setWidth(120)
                .setIndicatorIndent(2)
                .setIndentWithIndicator(true)
                .build();
        return HEADER
                + new Present(style)
                        .emitToString(new Serialize(style)
                                .serializeOne(node(root, List.of()))
                                .iterator());
    }

    private static Node node(Tree tree, List<String> path) {
        if (tree.children.isEmpty()) {
            return isListOfNames(path) ? names(tree.value) : scalar(tree.value);
        }
        List<NodeTuple> entries = new ArrayList<>();
        tree.children.forEach((key, child) -> entries.add(new NodeTuple(
                scalar(key),
                node(child, Stream.concat(path.stream(), Stream.of(key)).toList()))));
        if (path.equals(List.of("jobs")) || tree.children.keySet().stream().allMatch(key -> key.matches("\\d+"))) {
            return new SequenceNode(
                    Tag.SEQ, entries.stream().map(NodeTuple::getValueNode).toList(), FlowStyle.BLOCK);
        }
        boolean oneLine = (path.size() == 2 && Set.of("origins", "order").contains(path.get(0)))
                || (path.size() >= 4 && path.get(0).equals(Setting.SET_ASIDE));
        return new MappingNode(Tag.MAP, entries, oneLine ? FlowStyle.FLOW : FlowStyle.BLOCK);
    }

    private static boolean isListOfNames(List<String> path) {
        return path.equals(List.of("progress", "done"))
                || (path.size() == 3
                        && path.get(0).equals("jobs")
                        && path.get(2).equals("after"));
    }

    private static Node names(String text) {
        return new SequenceNode(
                Tag.SEQ,
                text.equals(Setting.NO_NAMES)
                        ? List.of()
                        : Stream.of(text.split(",", -1))
                                .map(name -> scalar(name.strip()))
                                .toList(),
                FlowStyle.FLOW);
    }

    private static Node scalar(String text) {
        return new ScalarNode(Tag.STR, text, NULLS.contains(text) ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN);
    }
}
