package dev.podplan.scenarios.internal.draft;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Sets keys in a scenario by splicing its text, so that comments, order and spacing stay as the user wrote them. */
public final class ScenarioEditor {
    /** Starts the comments that the editor writes, and replaces when it sets the key again. */
    private static final String MARK = "calibrated: ";

    private static final Pattern COMMENT = Pattern.compile("(?<!\\S)#.*");

    private final Location file;
    private final Inline style;
    private String text;

    public ScenarioEditor(String text, Location file) {
        this.text = text.endsWith("\n") ? text : text + "\n";
        this.file = file;
        this.style = text.stripLeading().startsWith("{") ? Inline.JSON : Inline.YAML;
    }

    public String text() {
        return text;
    }

    /** Sets one key; a {@code job.} key goes to the job at the given position. */
    public void set(Entry entry, int job) {
        Object value = entry.value();
        if (value == null) {
            return;
        }
        List<String> path = entry.path();
        boolean ofJob = path.get(0).equals(Entry.JOB);
        set(ofJob ? job(job) : compose(), path.subList(ofJob ? 1 : 0, path.size()), value, entry);
    }

    /** Takes out a key of the scenario itself or of a job, if it is there. It must stand on lines of its own. */
    public void remove(String key, int job) {
        Entry entry = new Entry(key, null, "");
        List<String> path = entry.path();
        find(path.get(0).equals(Entry.JOB) ? job(job) : compose(), path.get(path.size() - 1))
                .ifPresent(pair -> splice(
                        text.lastIndexOf('\n', offset(pair.getKeyNode().getStartMark())) + 1,
                        text.indexOf('\n', end(pair.getValueNode(), entry)) + 1,
                        ""));
    }

    private Node job(int position) {
        Node jobs =
                find(compose(), "jobs").orElseThrow(() -> cannotEdit("jobs")).getValueNode();
        return jobs instanceof SequenceNode list ? list.getValue().get(position) : jobs;
    }

    /** Sets a value, with no comment of its own. A step of the path that enters a list is a position, from 0. */
    public void put(List<String> path, Object value) {
        set(compose(), path, value, new Entry(String.join(".", path), value, ""));
    }

    /** Takes out a key, and leaves the comments on its lines. It may be gone already, through an alias of its block. */
    public void remove(List<String> path) {
        Entry entry = new Entry(String.join(".", path), null, "");
        Node block = compose();
        for (String step : path.subList(0, path.size() - 1)) {
            block = isPosition(step)
                    ? item(block, step)
                    : find(block, step)
                            .orElseThrow(() -> cannotEdit(entry.key()))
                            .getValueNode();
        }
        NodeTuple pair = find(block, path.get(path.size() - 1)).orElse(null);
        if (pair == null) {
            return;
        }
        List<NodeTuple> pairs = ((MappingNode) block).getValue();
        int place = pairs.indexOf(pair);
        int from = offset(pair.getKeyNode().getStartMark());
        int to = end(pair.getValueNode(), entry);
        if (((MappingNode) block).getFlowStyle() != FlowStyle.FLOW) {
            removeLines(from, to);
        } else if (place < pairs.size() - 1) {
            splice(from, offset(pairs.get(place + 1).getKeyNode().getStartMark()), "");
        } else {
            splice(place > 0 ? end(pairs.get(place - 1).getValueNode(), entry) : from, to, "");
        }
    }

    private void removeLines(int from, int to) {
        int lineStart = text.lastIndexOf('\n', from) + 1;
        int lineEnd = text.indexOf('\n', to);
        String head = text.substring(lineStart, from);
        String comments = COMMENT.matcher(text.substring(from, lineEnd))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining("\n" + " ".repeat(head.length())));
        String left = (head + comments).stripTrailing();
        splice(lineStart, lineEnd + 1, left.isEmpty() ? "" : left + "\n");
    }

    private void set(Node block, List<String> path, Object value, Entry entry) {
        if (path.size() > 1 && isPosition(path.get(0))) {
            set(item(block, path.get(0)), path.subList(1, path.size()), value, entry);
            return;
        }
        if (!(block instanceof MappingNode mapping) || block.getAnchor().isPresent()) {
            throw cannotEdit(entry.key());
        }
        List<String> rest = path.subList(1, path.size());
        Optional<NodeTuple> found = find(mapping, path.get(0));
        if (found.isEmpty()) {
            if (!rest.isEmpty() && find(mapping, "<<").isPresent()) {
                throw cannotEdit(entry.key());
            }
            add(mapping, path, value, entry);
        } else if (!rest.isEmpty() && found.get().getValueNode() instanceof MappingNode inner) {
            set(inner, rest, value, entry);
        } else if (!rest.isEmpty() && isPosition(rest.get(0))) {
            set(found.get().getValueNode(), rest, value, entry);
        } else {
            replace(found.get(), nested(rest, value), entry);
        }
    }

    private static boolean isPosition(String step) {
        return step.matches("\\d{1,9}");
    }

    /** A single block stands for a list of one. */
    private static Node item(Node block, String position) {
        return block instanceof SequenceNode list ? list.getValue().get(Integer.parseInt(position)) : block;
    }

    private void add(MappingNode mapping, List<String> path, Object value, Entry entry) {
        if (mapping.getFlowStyle() == FlowStyle.FLOW) {
            boolean empty = mapping.getValue().isEmpty();
            int at = empty ? offset(mapping.getStartMark()) + 1 : end(last(mapping), entry);
            String pair = style.of(path.get(0)) + ": " + style.of(nested(path.subList(1, path.size()), value));
            splice(at, at, (empty ? "" : ", ") + pair);
            return;
        }
        int column = mapping.getValue()
                .get(0)
                .getKeyNode()
                .getStartMark()
                .orElseThrow()
                .getColumn();
        StringBuilder lines = new StringBuilder();
        for (int depth = 0; depth < path.size(); depth++) {
            lines.append('\n')
                    .append(" ".repeat(column + 2 * depth))
                    .append(path.get(depth))
                    .append(':');
        }
        Node before = mapping.getValue().stream()
                .map(NodeTuple::getValueNode)
                .filter(ScenarioEditor::hasKnownEnd)
                .reduce((earlier, later) -> later)
                .orElse(mapping);
        int at = text.indexOf('\n', end(before, entry) - 1);
        splice(at, at, lines + " " + style.of(value) + note(entry));
    }

    private void replace(NodeTuple pair, Object value, Entry entry) {
        Node key = pair.getKeyNode();
        int from = offset(key.getEndMark());
        int to = end(pair.getValueNode(), entry);
        int lineEnd = text.indexOf('\n', to);
        // The user's comments inside the old value move to the lines below the new one.
        String indent = "\n" + " ".repeat(key.getStartMark().orElseThrow().getColumn());
        String kept = COMMENT.matcher(text.substring(from, to))
                .results()
                .filter(comment -> !comment.group().startsWith("# " + MARK))
                .map(comment -> indent + comment.group())
                .collect(Collectors.joining());
        String tail = text.substring(to, lineEnd);
        boolean free = tail.isBlank() || tail.strip().startsWith("# " + MARK);
        splice(from, lineEnd, ": " + style.of(value) + (free ? note(entry) : tail) + kept);
    }

    private String note(Entry entry) {
        return style == Inline.JSON || entry.comment().isEmpty() ? "" : "  " + Inline.comment(MARK + entry.comment());
    }

    /** Where a value's own text ends; the parser's mark for a block lies after the comments that follow it. */
    private int end(Node node, Entry entry) {
        if (node.getAnchor().isPresent()) {
            // An alias reports the place of its anchor, so its own is not known.
            throw cannotEdit(entry.key());
        }
        return node instanceof CollectionNode<?> block && block.getFlowStyle() != FlowStyle.FLOW
                ? end(last(block), entry)
                : offset(node.getEndMark());
    }

    private static boolean hasKnownEnd(Node node) {
        return node.getAnchor().isEmpty()
                && !(node instanceof CollectionNode<?> block
                        && block.getFlowStyle() != FlowStyle.FLOW
                        && !hasKnownEnd(last(block)));
    }

    private static Node last(CollectionNode<?> block) {
        Object last = block.getValue().get(block.getValue().size() - 1);
        return last instanceof NodeTuple pair ? pair.getValueNode() : (Node) last;
    }

    private static Optional<NodeTuple> find(Node block, String key) {
        return block instanceof MappingNode mapping
                ? mapping.getValue().stream()
                        .filter(pair -> pair.getKeyNode() instanceof ScalarNode name
                                && name.getValue().equalsIgnoreCase(key))
                        .findFirst()
                : Optional.empty();
    }

    private static Object nested(List<String> path, Object value) {
        return path.isEmpty() ? value : Map.of(path.get(0), nested(path.subList(1, path.size()), value));
    }

    private Node compose() {
        LoadSettings settings =
                LoadSettings.builder().setSchema(new FailsafeSchema()).build();
        try {
            // JSON may be indented with tabs, which YAML forbids; a space leaves every position as it is.
            return new Compose(settings).composeString(text.replace('\t', ' ')).orElseThrow(() -> cannotEdit(""));
        } catch (YamlEngineException e) {
            throw cannotEdit("");
        }
    }

    private int offset(Optional<Mark> mark) {
        return text.offsetByCodePoints(0, mark.orElseThrow().getIndex());
    }

    private void splice(int from, int to, String replacement) {
        text = text.substring(0, from) + replacement + text.substring(to);
    }

    private BadInputException cannotEdit(String key) {
        return new BadInputException(
                file,
                key,
                "cannot be changed safely where the file uses anchors, aliases or JSON comments. Leave out --scenario"
                        + " and copy the lines that are printed.");
    }
}
