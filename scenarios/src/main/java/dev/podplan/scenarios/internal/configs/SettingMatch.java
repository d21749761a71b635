package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.configs.Settings.Setting;
import dev.podplan.scenarios.internal.input.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A test of settings as {@code trainers.yaml} writes it: terms parted by {@code &}, all of which must hold. In
 * {@code stage=sft|dpo & !use_peft|use_lora & tp>1}, {@code stage} must match the pattern, neither {@code use_peft} nor
 * {@code use_lora} may be on, and {@code tp} must be above 1.
 */
record SettingMatch(List<Term> terms) {
    private static final Pattern TERM = Pattern.compile("(!?)([^=>]+)(?:=(.+)|(>1))?");
    private static final Pattern ABOVE_ONE = Pattern.compile("[2-9]|[1-9]\\d+");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([\\w.]+)}");

    /** Of any one of its keys: that it is on or, with a pattern, that its value in lower case matches. */
    record Term(boolean negated, List<String> keys, Optional<Pattern> pattern) {
        Stream<Setting> present(Settings settings) {
            return keys.stream().flatMap(key -> settings.get(key).stream());
        }

        Stream<Setting> fitting(Settings settings) {
            return present(settings).filter(this::fits);
        }

        private boolean fits(Setting setting) {
            return pattern.map(value -> value.matcher(setting.word()).matches()).orElseGet(setting::isOn);
        }

        boolean holds(Settings settings) {
            return fitting(settings).findAny().isPresent() != negated;
        }
    }

    static SettingMatch of(String text) {
        return new SettingMatch(
                Stream.of(text.split(" & ", -1)).map(SettingMatch::term).toList());
    }

    private static Term term(String text) {
        Matcher term = TERM.matcher(text);
        if (!term.matches()) {
            throw new IllegalArgumentException(text);
        }
        return new Term(
                !term.group(1).isEmpty(),
                List.of(term.group(2).split("\\|", -1)),
                term.group(4) != null
                        ? Optional.of(ABOVE_ONE)
                        : Optional.ofNullable(term.group(3)).map(Pattern::compile));
    }

    boolean holds(Settings settings) {
        return terms.stream().allMatch(term -> term.holds(settings));
    }

    /** As a sign of a trainer, for which a key need only be there, on or off. */
    boolean shows(Settings settings) {
        return terms.stream()
                .allMatch(term -> term.pattern().isEmpty()
                        ? term.present(settings).findAny().isPresent()
                        : term.holds(settings));
    }

    /** The setting that made the first term hold. */
    Optional<Setting> subject(Settings settings) {
        return terms.stream().limit(1).flatMap(term -> term.fitting(settings)).findFirst();
    }

    /** A setting of the first term that might or might not fit, since its value is a variable. */
    Optional<Setting> unsettled(Settings settings) {
        return terms.stream()
                .limit(1)
                .flatMap(term -> term.present(settings)
                        .filter(setting ->
                                setting.isUnsettled() && !(term.pattern().isPresent() && term.fits(setting))))
                .findFirst();
    }

    /** A word is understood where a pattern fits it, and not merely because it counts as on. */
    void understand(Settings settings) {
        terms.forEach(term -> term.fitting(settings)
                .filter(setting -> term.pattern().isPresent() || setting.isPlain())
                .forEach(settings::understand));
    }

    /** Fills in {@code {1}} with the first term's group, {@code {value}} with its value, {@code {count}} with the number of items that commas part in it, and {@code {key}} with that key's. */
    String fill(String template, Settings settings) {
        return PLACEHOLDER.matcher(template).replaceAll(place -> {
            Optional<String> value = switch (place.group(1)) {
                case "1" ->
                    subject(settings)
                            .flatMap(subject -> terms.get(0)
                                    .pattern()
                                    .map(pattern ->
                                            pattern.matcher(subject.word()).replaceFirst("$1")));
                case "count" ->
                    subject(settings)
                            .map(subject -> Integer.toString(subject.text().split(",", -1).length));
                case "value" -> subject(settings).map(subject -> Words.quoted(subject.text()));
                default -> settings.get(place.group(1)).map(Setting::text);
            };
            return Matcher.quoteReplacement(value.orElse(""));
        });
    }

    /** Why it holds, for the draft's comment; empty where it has no terms. */
    String describe(Settings settings) {
        if (terms.isEmpty()) {
            return "";
        }
        Term first = terms.get(0);
        return subject(settings)
                .map(subject -> subject.path().startsWith("(")
                        ? "by the program's name"
                        : subject.path()
                                + (subject.word().matches("true|\\{\\.\\.\\.}")
                                        ? " is on"
                                        : " is " + Words.quoted(subject.text())))
                .orElse(first.pattern().isEmpty() ? "no " + first.keys().get(0).replace("$", "") : "");
    }
}
