package dev.podplan.scenarios.internal.prices;

import java.util.Locale;
import java.util.regex.Pattern;

/** The names of priced things. */
public final class Items {
    private static final Pattern ACCELERATED = Pattern.compile("(?:p|g|gr|trn|inf|dl)\\d.*|bm\\.gpu.*");

    private Items() {}

    /** In lower case and without {@code ml.}, so that all products name an instance type alike. */
    public static String bare(String item) {
        String name = item.strip().toLowerCase(Locale.ROOT);
        return name.startsWith("ml.") ? name.substring(3) : name;
    }

    /** Whether the instance type has GPUs or other accelerators, as opposed to a controller. */
    public static boolean accelerated(String item) {
        return ACCELERATED.matcher(bare(item)).matches();
    }

    /** {@code p5} for {@code ml.p5.48xlarge}. */
    static String family(String item) {
        return bare(item).split("\\.", -1)[0];
    }
}
