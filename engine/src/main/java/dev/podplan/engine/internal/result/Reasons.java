package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.stream.Collectors;

/** Every reason why one plan lost, which are several where it misses several limits, and none where it won. */
public record Reasons(List<Reason> all) {

    public static Reasons of(Reason... reasons) {
        return new Reasons(List.of(reasons));
    }

    @JsonValue
    public String full() {
        return all.stream().map(Reason::full).collect(Collectors.joining("; "));
    }

    public String brief() {
        return all.stream().map(Reason::brief).collect(Collectors.joining("; "));
    }
}
