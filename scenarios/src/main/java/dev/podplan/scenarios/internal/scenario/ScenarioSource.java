package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A scenario as it was written, with any changes made to it since.
 *
 * @param earlier the document as it stood before each group of changes, which tells what each value was written for
 */
public record ScenarioSource(Node document, List<Node> earlier, ScenarioFiles files) {
    /** 1,000 steps of the usual batch for pre-training. */
    private static final String SOME_TOKENS = "4194304000";

    /** {@code directory} is what its paths are relative to. */
    public ScenarioSource(Node document, Path directory) {
        this(document, List.of(document), ScenarioFiles.in(directory));
    }

    public static ScenarioSource of(Path file) {
        ScenarioSource source = of(
                Documents.read(file),
                TextFiles.whole(file),
                file.toAbsolutePath().resolveSibling(""));
        source.files.noted(file);
        return source;
    }

    /** The name is what errors blame. */
    public static ScenarioSource of(String text, String name, Path directory) {
        return of(Documents.parse(text, name), new Location(name, 0), directory);
    }

    private static ScenarioSource of(Node document, Location whole, Path directory) {
        if (!(document instanceof Node.Mapping)) {
            throw new BadInputException(
                    whole,
                    "",
                    (document instanceof Node.Nothing ? "is empty" : "is not a block of keys")
                            + ". podplan init prints a scenario to start from.");
        }
        return new ScenarioSource(document, directory);
    }

    /** A scenario of one job that says nothing yet. */
    public static ScenarioSource blank() {
        Location nowhere = new Location("command line", 0);
        Node job = new Node.Mapping(Map.of(), nowhere);
        return new ScenarioSource(
                new Node.Mapping(Map.of("jobs", new Node.Sequence(List.of(job), nowhere)), nowhere),
                List.of(),
                ScenarioFiles.in(Path.of("")));
    }

    /** A scenario that this one holds, such as the plan in a saved result. It may open the same files. */
    public ScenarioSource holding(Node other) {
        return new ScenarioSource(other, List.of(other), files);
    }

    /** The same scenario, refusing to open any file whose absolute path fails the test. */
    public ScenarioSource confinedTo(Predicate<Path> allowed) {
        return new ScenarioSource(document, earlier, files.confinedTo(allowed));
    }

    /** Every file that has been read for this scenario or a change of it, itself included. */
    public List<Path> filesOpened() {
        return files.opened();
    }

    public Path directory() {
        return files.directory();
    }

    /**
     * Ends a group of changes. Values that are set together are about each other: a price that is set beside an instance
     * type is that type's price, and does not follow when a later group changes the type again.
     */
    public ScenarioSource nextChange() {
        return new ScenarioSource(
                document, Stream.concat(earlier.stream(), Stream.of(document)).toList(), files);
    }

    /** Applies {@code KEY=VALUE}; the flag is what errors blame. */
    public ScenarioSource set(String assignment, String flag) {
        int equals = assignment.indexOf('=');
        if (equals < 1) {
            throw new BadInputException(
                    new Location(flag, 0),
                    "",
                    Words.quoted(assignment) + " is not KEY=VALUE. Write it like cluster.nodes=16.");
        }
        return set(assignment.substring(0, equals).strip(), assignment.substring(equals + 1), flag);
    }

    /** An empty value takes the key out, and one that starts with a bracket or a brace is YAML. */
    public ScenarioSource set(String key, String value, String flag) {
        Location place = new Location(flag, 0);
        String text = value.strip();
        Node node = text.startsWith("{") || text.startsWith("[")
                ? Documents.yaml(text, flag).at(place)
                : new Node.Scalar(text, place);
        return with(key, text.isEmpty() ? new Node.Nothing(place) : node);
    }

    /** Sets a list whose items may hold commas. */
    public ScenarioSource setList(String key, List<String> values, String flag) {
        Location place = new Location(flag, 0);
        return with(
                key,
                new Node.Sequence(
                        values.stream()
                                .<Node>map(value -> new Node.Scalar(value, place))
                                .toList(),
                        place));
    }

    /** Adds a value to the list under a key that passes through no list, unless it is there already. */
    public ScenarioSource adding(String key, String value, String flag) {
        Location place = new Location(flag, 0);
        List<Node> items = ScenarioTree.items(ScenarioTree.at(document, key));
        return items.stream().map(ScenarioTree::text).anyMatch(value::equals)
                ? this
                : with(
                        key,
                        new Node.Sequence(
                                Stream.concat(items.stream(), Stream.of(new Node.Scalar(value, place)))
                                        .toList(),
                                place));
    }

    /** What is written at a key, with commas between the items of a list. A block of keys shows as {@code {...}}. */
    public String stated(String key) {
        NavigableMap<String, Node> values = ScenarioTree.values(document);
        return !values.containsKey(key) && new Revision(values).has(key) ? "{...}" : ScenarioTree.text(values.get(key));
    }

    /** Puts AWS's replies, a JSON array, in the place of the offerings, as if a file of them had been named. */
    public ScenarioSource withOfferings(String replies, String flag) {
        return with("purchase.offerings", Documents.parse(replies, flag).at(new Location(flag, 0)));
    }

    /** Gives a length to each job that has none, for questions in which its length does not matter. */
    public ScenarioSource withSomeAmounts() {
        ScenarioSource source = this;
        for (String job : jobNames()) {
            if (Stream.of("tokens", "steps", "examples", "duration", "allowance")
                    .noneMatch(key -> ScenarioTree.child(job(job), key) instanceof Node.Scalar)) {
                // Steps would hold a default batch still, where it is to follow the size as it does in a plan.
                boolean defaultBatch =
                        ScenarioTree.at(job(job), "model") != null && ScenarioTree.at(job(job), "global_batch") == null;
                source = defaultBatch
                        ? source.set("jobs." + job + ".tokens", SOME_TOKENS, "command line")
                        : source.set("jobs." + job + ".steps", "1000", "command line");
            }
        }
        return source;
    }

    /**
     * Changes a job's length to so many of the steps that it was read with. It is written as examples where it is given
     * in those, and as tokens where its batch follows the size.
     */
    public ScenarioSource withSteps(String job, Training read, long steps) {
        if (ScenarioTree.child(job(job), "examples") instanceof Node.Scalar examples) {
            long scaled = (long) (Quantities.NUMBER.parse(examples.text()) * (double) steps / (double) read.steps());
            return set("jobs." + job + ".examples", Long.toString(Math.max(1, scaled)), "command line");
        }
        if (read.batchRule().isPresent()) {
            long tokens = (long) (read.tokensPerStep().orElseThrow() * (double) steps);
            return set("jobs." + job + ".tokens", Long.toString(tokens), "command line");
        }
        return set("jobs." + job + ".steps", Long.toString(steps), "command line");
    }

    /** The names that the jobs go by. */
    public List<String> jobNames() {
        return JobNames.of(ScenarioTree.items(ScenarioTree.child(document, "jobs")));
    }

    /** The job that a model or a number of tokens is meant for where no job is named. */
    public String firstTrainingJob() {
        return Stream.concat(trainingJobNames().stream(), jobNames().stream())
                .findFirst()
                .orElse("pretrain");
    }

    public List<String> trainingJobNames() {
        List<String> names = jobNames();
        List<Node> jobs = ScenarioTree.items(ScenarioTree.child(document, "jobs"));
        return IntStream.range(0, jobs.size())
                .filter(i ->
                        Stream.of("duration", "allowance").allMatch(key -> ScenarioTree.at(jobs.get(i), key) == null))
                .mapToObj(names::get)
                .toList();
    }

    /** Where a dotted key stands, or else the nearest block around it. */
    public Location locate(String key) {
        Node node = document;
        for (String step : key.split("\\.", -1)) {
            Node next = ScenarioTree.child(node, step);
            if (next == null) {
                return node.equals(document) ? new Location(node.location().source(), 0) : node.location();
            }
            node = next;
        }
        return node.location();
    }

    /** Runs work on this scenario, and points at the line to change if nothing in it can run. */
    public <T> T located(Supplier<T> work) {
        try {
            return work.get();
        } catch (InfeasibleException e) {
            throw new BadInputException(locate(e.key()), e.key(), String.valueOf(e.getMessage()));
        }
    }

    private ScenarioSource with(String key, Node value) {
        return new ScenarioSource(ScenarioTree.put(document, key, value), earlier, files);
    }

    private Node job(String name) {
        return ScenarioTree.items(ScenarioTree.child(document, "jobs"))
                .get(jobNames().indexOf(name));
    }
}
