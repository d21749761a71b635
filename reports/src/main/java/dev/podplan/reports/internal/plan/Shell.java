package dev.podplan.reports.internal.plan;

/** Commands for the user to paste. */
public final class Shell {
    private Shell() {}

    /** One word of a POSIX shell command, whatever the text holds. */
    public static String word(String text) {
        return text.matches("[\\w.,:/=@%+-]+")
                ? text
                : "'" + text.replaceAll("\\p{Cc}", " ").replace("'", "'\\''") + "'";
    }
}
