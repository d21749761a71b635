package dev.podplan.scenarios.internal.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Parses YAML and JSON into {@link Node}s, within limits that no real file comes near. */
public final class Documents {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_VALUES = 500_000;
    private static final int MAX_ALIASES = 200;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final Pattern LOOKS_LIKE_JSON = Pattern.compile("\\s*+(?:\\[\\s*+)?+\\{\\s*+[\"/}]");

    private final String source;
    private final Problems problems = new Problems();
    private int values;

    private Documents(String source) {
        this.source = source;
    }

    public static Node read(Path file) {
        return parse(TextFiles.read(file), file.toString());
    }

    public static Node bundled(String name) {
        return parse(TextFiles.bundled(name), name);
    }

    /** YAML or JSON, told apart by content. */
    public static Node parse(String text, String source) {
        if (!LOOKS_LIKE_JSON.matcher(text).lookingAt()) {
            return yaml(text, source);
        }
        List<Node> documents = json(text, source);
        if (documents.size() > 1) {
            throw new BadInputException(
                    documents.get(1).location(), "", "a second document starts here. Keep one in each file.");
        }
        return documents.get(0);
    }

    /** Every JSON document in the text, one after another; comments and trailing commas are allowed. */
    public static List<Node> json(String text, String source) {
        Documents reader = new Documents(source);
        JsonFactory factory = JsonFactory.builder()
                .enable(
                        JsonReadFeature.ALLOW_TRAILING_COMMA,
                        JsonReadFeature.ALLOW_JAVA_COMMENTS,
                        JsonReadFeature.ALLOW_YAML_COMMENTS,
                        JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        List<Node> documents = new ArrayList<>();
        try (JsonParser parser = factory.createParser(text)) {
            while (parser.nextToken() != null) {
                documents.add(reader.fromJson(parser, 0));
            }
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw new BadInputException(
                    new Location(source, line),
                    "",
                    "not valid JSON: "
                            + e.getOriginalMessage().replaceAll(" \\((start marker|for \\w+ starting) at .*", "")
                            + excerpt(text, line));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reader.problems.throwIfAny();
        return documents;
    }

    public static Node yaml(String text, String source) {
        Documents reader = new Documents(source);
        Location whole = new Location(source, 0);
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setMaxAliasesForCollections(MAX_ALIASES)
                .setCodePointLimit(TextFiles.MAX_BYTES)
                .build();
        try {
            List<Node> documents = new ArrayList<>();
            for (var composed : new Compose(settings).composeAllFromString(text)) {
                Node document = reader.fromYaml(composed, 0);
                if (!(document instanceof Node.Nothing)) {
                    documents.add(document);
                }
            }
            if (documents.size() > 1) {
                reader.problems.add(
                        documents.get(1).location(), "", "a second document starts here. Keep one in each file.");
            }
            reader.problems.throwIfAny();
            return documents.isEmpty() ? new Node.Nothing(whole) : documents.get(0);
        } catch (MarkedYamlEngineException e) {
            Location place = reader.place(e.getProblemMark());
            throw new BadInputException(
                    place,
                    "",
                    "not valid YAML: " + e.getProblem() + excerpt(text, place.line())
                            + ". Indent with spaces, put a space after each colon, and quote text that holds : or #.");
        } catch (YamlEngineException e) {
            throw new BadInputException(whole, "", "not valid YAML: " + e.getMessage());
        } catch (StackOverflowError e) {
            // The library composes recursively and has no depth limit of its own.
            throw tooDeep(whole);
        }
    }

    private Node fromJson(JsonParser parser, int depth) throws IOException {
        Location place =
                counted(new Location(source, parser.currentTokenLocation().getLineNr()), depth);
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Node> entries = new LinkedHashMap<>();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                parser.nextToken();
                put(entries, key, fromJson(parser, depth + 1));
            }
            return new Node.Mapping(entries, place);
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(fromJson(parser, depth + 1));
            }
            return new Node.Sequence(items, place);
        }
        return parser.currentToken() == JsonToken.VALUE_NULL
                ? new Node.Nothing(place)
                : new Node.Scalar(parser.getText(), place);
    }

    private Node fromYaml(org.snakeyaml.engine.v2.nodes.Node node, int depth) {
        Location place = counted(place(node.getStartMark()), depth);
        if (node instanceof SequenceNode sequence) {
            return new Node.Sequence(
                    sequence.getValue().stream()
                            .map(item -> fromYaml(item, depth + 1))
                            .toList(),
                    place);
        }
        if (node instanceof MappingNode mapping) {
            return new Node.Mapping(entries(mapping, depth), place);
        }
        ScalarNode scalar = (ScalarNode) node;
        return scalar.getScalarStyle() == ScalarStyle.PLAIN && NULLS.contains(scalar.getValue())
                ? new Node.Nothing(place)
                : new Node.Scalar(scalar.getValue(), place);
    }

    private Map<String, Node> entries(MappingNode mapping, int depth) {
        Map<String, Node> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : mapping.getValue()) {
            Location place = place(tuple.getKeyNode().getStartMark());
            if (tuple.getKeyNode() instanceof ScalarNode key) {
                put(
                        entries,
                        key.getValue(),
                        fromYaml(tuple.getValueNode(), depth + 1).at(place));
            } else {
                problems.add(place, "", "a key must be a word. Quote text that starts with { or [.");
            }
        }
        Node merged = entries.remove("<<");
        for (Node base : merged instanceof Node.Sequence several
                ? several.items()
                : Stream.ofNullable(merged).toList()) {
            if (base instanceof Node.Mapping inherited) {
                inherited.entries().forEach(entries::putIfAbsent);
            }
        }
        return entries;
    }

    private void put(Map<String, Node> entries, String key, Node value) {
        Node earlier = entries.putIfAbsent(key, value);
        if (earlier != null) {
            problems.add(
                    value.location(),
                    key,
                    "is given twice, first on line " + earlier.location().line() + ". Keep one.");
        }
    }

    private Location counted(Location place, int depth) {
        if (depth > MAX_DEPTH) {
            throw tooDeep(place);
        }
        if (++values > MAX_VALUES) {
            throw new BadInputException(place, "", "holds more than the limit of 500,000 values, aliases expanded.");
        }
        return place;
    }

    private Location place(Optional<Mark> mark) {
        return new Location(source, mark.map(at -> at.getLine() + 1).orElse(0));
    }

    private static BadInputException tooDeep(Location place) {
        return new BadInputException(place, "", "is nested deeper than the limit of " + MAX_DEPTH + " levels.");
    }

    private static String excerpt(String text, int line) {
        return text.lines()
                .skip(Math.max(0, line - 1))
                .findFirst()
                .filter(found -> line > 0 && !found.isBlank())
                .map(found -> ", in " + Words.quoted(found.strip()))
                .orElse("");
    }
}
