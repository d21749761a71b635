package dev.podplan.engine.internal.market;

/** What a search of the market looks for. */
public enum Aim {
    /** The cheapest purchase that meets the limits without asking for on-demand nodes. */
    ASSURED,
    /** The cheapest that meets them with any that the scenario allows. */
    CHEAPEST
}
