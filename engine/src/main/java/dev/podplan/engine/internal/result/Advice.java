package dev.podplan.engine.internal.result;

import java.util.List;

/**
 * A change that would save money, from a simulation of both ways on the same draws.
 *
 * @param set the KEY=VALUE pairs that make the change
 * @param stdError of the saving in dollars
 */
public record Advice(String change, List<String> set, double savesUsd, double stdError, double savesHours) {}
