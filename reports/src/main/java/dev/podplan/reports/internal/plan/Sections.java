package dev.podplan.reports.internal.plan;

import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.List;

/** Collects the blocks of a page under their headings. */
final class Sections {
    private final List<Block> blocks = new ArrayList<>();

    Sections(Block... first) {
        add(List.of(first));
    }

    void add(String heading, Block... content) {
        add(heading, List.of(content));
    }

    /** A section with nothing in it is left out. */
    void add(String heading, List<? extends Block> content) {
        if (!content.isEmpty()) {
            blocks.add(new Block.Heading(heading));
            add(content);
        }
    }

    void add(List<? extends Block> more) {
        blocks.addAll(more);
    }

    List<Block> blocks() {
        return List.copyOf(blocks);
    }
}
