package dev.podplan.reports.internal.document;

/**
 * What the JSON of plans, comparisons and sweeps opens with.
 *
 * @param version of the format
 * @param podplan the release that wrote it
 */
public record Header(int version, String podplan, String command) {
    public static Header of(String command) {
        return new Header(Version.FORMAT, Version.NUMBER, command);
    }
}
