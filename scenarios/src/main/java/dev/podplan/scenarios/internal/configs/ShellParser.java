package dev.podplan.scenarios.internal.configs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a shell script as text, never running any of it, into commands whose variables are filled in. */
final class ShellParser {
    /** The variables that launchers and trainers take settings from. */
    static final List<String> EXPORTED =
            List.of("NNODES", "NPROC_PER_NODE", "NGPU", "CUDA_VISIBLE_DEVICES", "FSDP_STATE_DICT_TYPE");

    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*+)(\\+?)=(.*)");
    private static final Pattern HERE_DOCUMENT = Pattern.compile("(?<!<)<<-?[ \\t]*+['\"\\\\]?(\\w++)");
    /** {@code NAME=$(cat <<END}, up to the end of its line. */
    private static final Pattern CAPTURED_DOCUMENT = Pattern.compile("(\\w++)=\"?\\$\\(\\s*+cat[ \\t]*+(<<.*+)");

    /** {@code let N=2*M}, {@code ((N *= 2))}, {@code ((N++))} or {@code declare -i N=2*M}. */
    private static final Pattern CALCULATION = Pattern.compile(
            "(?:let ++[\"']?+|\\(\\( *+|(?:declare|local|typeset) -i )(\\w++) *+(?:([-+*/%]?+)=(?!=)([^\\n;&|#\"']{1,200}+)|([-+])\\4[ )]*+)[\"']?+");

    /** What opens a branch of a {@code case}, such as {@code 7b | 8b)}. */
    private static final Pattern LABEL =
            Pattern.compile("\\(?+((?:[^\\s()|;]{1,80}+ *+\\| *+){0,20}+[^\\s()|;]{1,80}+) *+\\)");

    private static final Set<String> DECLARING =
            Set.of("export", "declare", "local", "readonly", "env", "-a", "-x", "-r", "then", "else", "do", "{");

    /**
     * @param words without their quotes
     * @param source as it stands in the script
     * @param environment the {@link #EXPORTED} variables that are set
     * @param written the here-document that the command writes to a file
     */
    record Command(
            List<String> words, String source, int line, Map<String, String> environment, Optional<String> written) {}

    private final String text;
    private final ShellVariables variables;
    private final List<Command> commands = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    /** Assignments in front of a program hold only for it. */
    private final Deque<Runnable> undo = new ArrayDeque<>();

    private final Branches branches = new Branches();
    private int at;
    private int line = 1;
    private int counted;
    private boolean labelNext;

    private ShellParser(String text, ShellVariables variables) {
        // Spaces after a line's backslash are a slip that shows in no editor.
        this.text = text.replaceAll("\\\\[ \\t]++\n", "\\\\\n") + "\n";
        this.variables = variables;
    }

    static List<Command> commands(String text, ShellVariables variables) {
        ShellParser shell = new ShellParser(text, variables);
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
                String separator = text.startsWith("&&", at) ? "&&" : text.startsWith("||", at) ? "||" : ";";
                labelNext |= text.startsWith(";;", at);
                endCommand(start, separator);
                at += separator.length();
            } else if (Character.isWhitespace(c) || text.startsWith("\\\n", at) || opensSubshell()) {
                at += c == '\\' ? 2 : 1;
            } else if (!readLabel() && !readCalculation()) {
                start = words.isEmpty() ? at : start;
                readWord();
                if (words.size() > 2
                        && words.get(words.size() - 1).equals("in")
                        && words.subList(0, 2).contains("case")) {
                    endCommand(start, ";");
                    labelNext = true;
                }
            }
        }
        endCommand(start, ";");
    }

    private boolean opensSubshell() {
        return words.isEmpty() && !labelNext && text.charAt(at) == '(' && !text.startsWith("((", at);
    }

    private boolean readLabel() {
        if (!labelNext) {
            return false;
        }
        labelNext = false;
        Matcher label = LABEL.matcher(text).region(at, text.length());
        if (!label.lookingAt()) {
            return false;
        }
        branches.label(ShellVariables.words(label.group(1).replace('|', ' ')));
        at = label.end();
        return true;
    }

    private boolean readCalculation() {
        Matcher found = CALCULATION.matcher(text).region(at, text.length());
        if (!words.stream().limit(DECLARING.size()).allMatch(DECLARING::contains) || !found.lookingAt()) {
            return false;
        }
        String name = found.group(1);
        String operator = Objects.requireNonNullElse(found.group(2), found.group(4));
        String operand = Objects.requireNonNullElse(found.group(3), "1").strip();
        if (text.startsWith("((", at) && operand.endsWith("))")) {
            operand = operand.substring(0, operand.length() - 2);
        }
        assign(name, "$((" + (operator.isEmpty() ? "" : name + operator) + "(" + variables.expand(operand) + ")))");
        at = found.end();
        return true;
    }

    private void readWord() {
        Matcher captured = CAPTURED_DOCUMENT.matcher(text).region(at, text.length());
        if (captured.lookingAt()) {
            at = captured.end();
            hereDocument(captured.group(2)).ifPresent(document -> assign(captured.group(1), document));
            // The bracket that closes it stands on a line of its own.
            at = Math.max(at, text.indexOf('\n', Math.min(at + 1, text.length() - 1)));
            return;
        }
        int start = at;
        StringBuilder word = new StringBuilder();
        char quote = 0;
        int brackets = 0;
        boolean square = false;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\' && quote != '\'' && at + 1 < text.length()) {
                word.append(text.charAt(++at) == '\n' ? "" : text.charAt(at));
            } else if (c == '`' && quote != '\'' && text.indexOf('`', at + 1) > 0) {
                int end = text.indexOf('`', at + 1);
                word.append("$(").append(text, at + 1, end).append(')');
                at = end;
            } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (quote == 0 && brackets > 0 && c == '#' && Character.isWhitespace(text.charAt(at - 1))) {
                at = text.indexOf('\n', at) - 1;
            } else if (quote == 0
                    && brackets <= 0
                    && (Character.isWhitespace(c) || ";|&".indexOf(c) >= 0 || (c == '>' && at > start + 1))) {
                break;
            } else if (quote != 0 || brackets > 0 || c != ')') {
                brackets += quote != 0 ? 0 : opens(start) ? 1 : c == ')' || (c == ']' && square) ? -1 : 0;
                square = (square && c != ']') || text.startsWith("$[", at);
                word.append(c);
            }
        }
        add(word.toString().replace("\\\n", " "));
    }

    /** Whether a bracket opens here, inside which a space does not end the word that began at the start. */
    private boolean opens(int start) {
        return at > start && (text.charAt(at) == '(' || text.startsWith("$[", at - 1));
    }

    private void add(String written) {
        if (words.isEmpty() && written.equals("else")) {
            branches.otherwise();
        }
        Matcher assignment = ASSIGNMENT.matcher(written);
        if (assignment.matches() && words.stream().limit(DECLARING.size()).allMatch(DECLARING::contains)) {
            String name = assignment.group(1);
            boolean array = assignment.group(3).startsWith("(");
            String value = array ? assignment.group(3).replaceAll("^\\(|\\)$", " ") : assignment.group(3);
            undo.push(variables.restorer(name));
            assign(name, (assignment.group(2).isEmpty() ? "" : "${" + name + ":-}") + value);
            return;
        }
        // A variable that holds a list of flags, or the command after bash -c, is several words.
        String expanded = variables.expand(written);
        boolean testing = words.stream().limit(2).anyMatch(word -> word.startsWith("["));
        if (!testing && (written.contains("$") || expanded.contains(" --"))) {
            words.addAll(ShellVariables.words(expanded));
        } else {
            words.add(expanded);
        }
    }

    private void assign(String name, String value) {
        if (branches.taken() != Branches.Taken.NO) {
            variables.madeFrom(name, value);
            variables.set(name, variables.expand(value), branches.taken() == Branches.Taken.MAYBE);
        }
    }

    private void endCommand(int start, String separator) {
        List<String> command =
                words.stream().dropWhile(word -> word.matches("then|else|do")).toList();
        words.clear();
        for (; counted < start; counted++) {
            line += text.charAt(counted) == '\n' ? 1 : 0;
        }
        // A here-document that cat or read takes is data; one that a shell is given holds commands.
        String program = command.isEmpty() ? "" : command.get(0);
        if (program.equals("for") && command.size() > 2 && command.get(2).equals("in")) {
            // Over several values, the variable has no one value.
            variables.set(command.get(1), command.size() == 4 ? command.get(3) : "$" + command.get(1), false);
        }
        Optional<String> document =
                program.matches("cat|tee|read|IFS=.*") ? hereDocument(String.join(" ", command)) : Optional.empty();
        if (document.isPresent() && command.contains("read")) {
            command.stream()
                    .takeWhile(word -> !word.startsWith("<<"))
                    .reduce((first, last) -> last)
                    .ifPresent(name -> assign(name, document.get()));
        } else if (!command.isEmpty() && branches.taken() != Branches.Taken.NO) {
            commands.add(new Command(
                    command,
                    text.substring(start, Math.min(at, text.length())),
                    line,
                    variables.valuesOf(EXPORTED),
                    document.map(variables::expand)));
        }
        if (!command.isEmpty() && (program.equals("env") || !DECLARING.contains(program))) {
            undo.forEach(Runnable::run);
        }
        undo.clear();
        branches.follow(command, separator);
    }

    /** Takes the lines of the here-document that the words open, if they open one. */
    private Optional<String> hereDocument(String opening) {
        Matcher opened = HERE_DOCUMENT.matcher(opening);
        if (!opened.find()) {
            return Optional.empty();
        }
        int from = text.indexOf('\n', Math.min(at, text.length() - 1));
        Matcher end = Pattern.compile("\n[ \\t]*+" + opened.group(1) + "\\b").matcher(text);
        boolean ends = end.find(from);
        at = ends ? end.end() : text.length() - 1;
        return Optional.of(
                text.substring(from, ends ? end.start() : text.length()).replace("\\\n", " "));
    }
}
