package dev.podplan.scenarios.internal.input;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Parses YAML and JSON into {@link Node}s, within limits that no real file comes near. */
public final class Documents {
    private static final Pattern LOOKS_LIKE_JSON = Pattern.compile("\\s*+(?:/[/*]|(?:\\[\\s*+)?+\\{\\s*+[\"/}])");

    private Documents() {}

    public static Node read(Path file) {
        return parse(TextFiles.read(file), file.toString());
    }

    public static Node bundled(String name) {
        return parse(TextFiles.bundled(name), name);
    }

    /** YAML or JSON, told apart by content. */
    public static Node parse(String text, String source) {
        return LOOKS_LIKE_JSON.matcher(text).lookingAt() ? only(json(text, source), source) : yaml(text, source);
    }

    /** Every JSON document in the text, one after another; comments and trailing commas are allowed. */
    public static List<Node> json(String text, String source) {
        return JsonSyntax.documents(text, source);
    }

    public static Node yaml(String text, String source) {
        return only(YamlSyntax.documents(text, source), source);
    }

    private static Node only(List<Node> documents, String source) {
        if (documents.size() > 1) {
            throw new BadInputException(
                    documents.get(1).location(), "", "a second document starts here. Keep one in each file.");
        }
        return documents.isEmpty() ? new Node.Nothing(new Location(source, 0)) : documents.get(0);
    }
}
