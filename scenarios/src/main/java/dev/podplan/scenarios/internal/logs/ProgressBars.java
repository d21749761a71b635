package dev.podplan.scenarios.internal.logs;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tqdm bars of a log. Training's has no title; nor has evaluation's, but that one runs for a shorter time. */
final class ProgressBars {
    private static final Pattern BAR = Pattern.compile(
            "%\\|[^|]{0,300}+\\| {1,9}+(\\d{1,12}+)/(\\d{1,12}+) \\[([\\d:]{5,12}+)<[\\d:]{5,12}+, {1,5}+"
                    + Field.NUMBER + "(s/it|it/s)");
    /** A title ends in a word and a colon; a rank's or host's prefix ends in a digit or a bracket. */
    private static final Pattern TITLE = Pattern.compile("[A-Za-z.)]: {1,3}+\\d{1,3}+$");

    private static final int MAX_BARS = 8;

    private final Map<Long, Bar> byTotal = new LinkedHashMap<>();

    private static final class Bar {
        private final Series steps = new Series();
        private long lastStep;
        /** Digits without their colons, which is enough to compare two of them. */
        private double elapsed;
    }

    void read(String line) {
        if (!line.contains("%|")) {
            return;
        }
        Matcher found = BAR.matcher(line);
        while (found.find()) {
            long total = Long.parseLong(found.group(2));
            boolean titled = TITLE.matcher(line)
                    .region(Math.max(0, found.start() - 8), found.start())
                    .find();
            if (titled || (byTotal.size() == MAX_BARS && !byTotal.containsKey(total))) {
                continue;
            }
            Bar bar = byTotal.computeIfAbsent(total, unused -> new Bar());
            long step = Long.parseLong(found.group(1));
            double rate = Field.number(found.group(4));
            if (step != bar.lastStep) {
                bar.steps.add(step, found.group(5).equals("s/it") ? rate : 1 / rate);
            }
            bar.lastStep = step;
            bar.elapsed =
                    Math.max(bar.elapsed, Field.number("0" + found.group(3).replace(":", "")));
        }
    }

    /** The seconds per step of the bar that counts to the total, or else of the one that ran longest. */
    Optional<Series> training(Optional<Integer> total) {
        return total.isPresent()
                ? Optional.ofNullable(byTotal.get((long) total.get())).map(bar -> bar.steps)
                : byTotal.values().stream()
                        .max(Comparator.comparingDouble(bar -> bar.elapsed))
                        .map(bar -> bar.steps);
    }
}
