package dev.podplan.scenarios.internal.configs;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a shell script as text, never running any of it, into commands whose variables are filled in. */
final class Shell {
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*+)(\\+?)=(.*)");
    private static final Pattern HERE_DOCUMENT = Pattern.compile("<<-?[ \\t]*+['\"\\\\]?(\\w++)");
    private static final Set<String> DECLARING =
            Set.of("export", "declare", "local", "readonly", "-a", "-x", "-r", "then", "else", "do");

    /** Its words, without their quotes. */
    record Command(List<String> words, int line) {}

    private final String text;
    private final ShellVariables variables;
    private final List<Command> commands = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private int at;
    private int line = 1;
    private int counted;
    private int conditions;

    private Shell(String text, ShellVariables variables) {
        // Spaces after a line's backslash are a slip that shows in no editor.
        this.text = text.replaceAll("\\\\[ \\t]++\n", "\\\\\n") + "\n";
        this.variables = variables;
    }

    static List<Command> commands(String text, ShellVariables variables) {
        Shell shell = new Shell(text, variables);
        shell.readAll();
        return shell.commands;
    }

    private void readAll() {
        int start = 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == '#') {
                at = text.indexOf('\n', at);
            } else if ("\n;|&".indexOf(c) >= 0) {
                endCommand(start);
                at++;
            } else if (Character.isWhitespace(c) || text.startsWith("\\\n", at)) {
                at += c == '\\' ? 2 : 1;
            } else {
                start = words.isEmpty() ? at : start;
                readWord();
            }
        }
        endCommand(start);
    }

    private void readWord() {
        int start = at;
        StringBuilder word = new StringBuilder();
        char quote = 0;
        int brackets = 0;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\' && quote != '\'' && at + 1 < text.length()) {
                word.append(text.charAt(++at) == '\n' ? "" : text.charAt(at));
            } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (quote == 0 && brackets > 0 && c == '#' && Character.isWhitespace(text.charAt(at - 1))) {
                at = text.indexOf('\n', at) - 1;
            } else if (quote == 0 && brackets <= 0 && (Character.isWhitespace(c) || ";|&".indexOf(c) >= 0)) {
                break;
            } else {
                brackets += quote != 0 ? 0 : c == '(' && at > start ? 1 : c == ')' ? -1 : 0;
                word.append(c);
            }
        }
        add(word.toString().replace("\\\n", " "));
    }

    private void add(String written) {
        Matcher assignment = ASSIGNMENT.matcher(written);
        if (assignment.matches() && words.stream().limit(DECLARING.size()).allMatch(DECLARING::contains)) {
            String name = assignment.group(1);
            boolean array = assignment.group(3).startsWith("(");
            String value = array ? assignment.group(3).replaceAll("^\\(|\\)$", " ") : assignment.group(3);
            String earlier = assignment.group(2).isEmpty() ? "" : "${" + name + ":-}";
            variables.set(name, variables.expand(earlier + value), conditions > 0);
            return;
        }
        // A variable that holds a list of flags, or the command after bash -c, is several words.
        String expanded = variables.expand(written);
        if (written.contains("$") || expanded.contains(" --")) {
            Stream.of(expanded.replaceAll("['\"]", "").split("\\s+", -1))
                    .filter(word -> !word.isEmpty())
                    .forEach(words::add);
        } else {
            words.add(expanded);
        }
    }

    private void endCommand(int start) {
        if (words.isEmpty()) {
            return;
        }
        for (; counted < start; counted++) {
            line += text.charAt(counted) == '\n' ? 1 : 0;
        }
        conditions += Set.of("if", "case").contains(words.get(0))
                ? 1
                : Set.of("fi", "esac").contains(words.get(0)) ? -1 : 0;
        commands.add(new Command(List.copyOf(words), line));
        // A here-document that cat writes out is data; one that a shell is given holds commands.
        Matcher document = HERE_DOCUMENT.matcher(String.join(" ", words));
        if (words.get(0).equals("cat") && document.find()) {
            int end = text.indexOf("\n" + document.group(1), at);
            at = end < 0 ? text.length() : end;
        }
        words.clear();
    }
}
