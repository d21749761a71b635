package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.purchase.Reservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Some pieces, and the nodes that they hold over time. Stretch {@code i} lasts from {@code edges[i]} to
 * {@code edges[i + 1]}, in seconds from the start, and the first begins at 0. They are compared by identity.
 */
final class ReservationSet {
    private final List<Piece> pieces;
    private final double[] edges;
    private final int[] nodes;
    private final int[] staying;
    private final double usd;

    ReservationSet(List<Piece> pieces) {
        this.pieces = List.copyOf(pieces);
        List<Piece.Span> spans = new ArrayList<>();
        double fees = 0;
        for (Piece piece : pieces) {
            spans.addAll(piece.spans());
            fees += piece.usd();
        }
        this.usd = fees;
        this.edges = edges(spans);
        this.nodes = new int[edges.length - 1];
        this.staying = new int[nodes.length];
        for (Piece.Span span : spans) {
            for (int i = Arrays.binarySearch(edges, span.from()); edges[i] < span.until(); i++) {
                nodes[i] += span.nodes();
                staying[i] += span.goesOn() || edges[i] > span.from() ? span.nodes() : 0;
            }
        }
    }

    List<Piece> pieces() {
        return pieces;
    }

    double usd() {
        return usd;
    }

    int stretches() {
        return nodes.length;
    }

    double from(int stretch) {
        return edges[stretch];
    }

    double until(int stretch) {
        return edges[stretch + 1];
    }

    /** When its last nodes go. */
    double end() {
        return edges[nodes.length];
    }

    int nodes(int stretch) {
        return nodes[stretch];
    }

    /** The nodes of a stretch that were there in the one before. */
    int staying(int stretch) {
        return staying[stretch];
    }

    int mostNodes() {
        int most = 0;
        for (int held : nodes) {
            most = Math.max(most, held);
        }
        return most;
    }

    int nodesAt(double second) {
        int found = Arrays.binarySearch(edges, second);
        int stretch = found >= 0 ? found : -found - 2;
        return stretch >= 0 && stretch < nodes.length ? nodes[stretch] : 0;
    }

    double nodeSeconds() {
        return IntStream.range(0, nodes.length)
                .mapToDouble(i -> nodes[i] * (until(i) - from(i)))
                .sum();
    }

    List<Reservation> reservations() {
        return pieces.stream()
                .flatMap(piece -> piece.reservations().get().stream())
                .toList();
    }

    private static double[] edges(List<Piece.Span> spans) {
        double[] all = new double[2 * spans.size() + 1];
        for (int i = 0; i < spans.size(); i++) {
            all[2 * i] = spans.get(i).from();
            all[2 * i + 1] = spans.get(i).until();
        }
        Arrays.sort(all);
        int distinct = 1;
        for (double edge : all) {
            if (edge > all[distinct - 1]) {
                all[distinct++] = edge;
            }
        }
        return Arrays.copyOf(all, distinct);
    }
}
