package dev.podplan.scenarios.internal.logs;

import java.io.IOException;
import java.io.Reader;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;

/** Splits a stream into lines of bounded length, without colour codes. A progress bar's carriage return ends a line. */
final class LogLines {
    /** A longer line is passed on in pieces, cut after a comma where there is one so that minified JSON survives. */
    static final int MAX_LINE = 1 << 14;

    /** Also as {@code script} and CloudWatch store them, with the escape character spelled out. */
    private static final Pattern COLOUR = Pattern.compile("(?:\\e|\\^\\[|#033)\\[[0-9;?]{0,20}+[A-Za-z]");

    private LogLines() {}

    /** Passes each line that is not blank to the consumer, with its number. */
    static void split(Reader in, ObjIntConsumer<String> consumer) throws IOException {
        char[] buffer = new char[MAX_LINE];
        int held = 0;
        int number = 1;
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer, held, MAX_LINE - held)) {
            int start = 0;
            int end = held + read;
            for (int at = held; at < end; at++) {
                if (buffer[at] == '\n' || buffer[at] == '\r') {
                    pass(new String(buffer, start, at - start), number, consumer);
                    number += buffer[at] == '\n' ? 1 : 0;
                    start = at + 1;
                }
            }
            if (end - start == MAX_LINE) {
                int comma = new String(buffer).lastIndexOf(',');
                start = comma < MAX_LINE / 2 ? MAX_LINE : comma + 1;
                pass(new String(buffer, 0, start), number, consumer);
            }
            held = end - start;
            System.arraycopy(buffer, start, buffer, 0, held);
        }
        pass(new String(buffer, 0, held), number, consumer);
    }

    private static void pass(String line, int number, ObjIntConsumer<String> consumer) {
        if (!line.isBlank()) {
            boolean coloured = line.indexOf(0x1b) >= 0 || line.contains("^[") || line.contains("#033");
            consumer.accept((coloured ? COLOUR.matcher(line).replaceAll("") : line).replace('\u00a0', ' '), number);
        }
    }
}
