package org.nifidq.core.library;

import java.util.Map;

/** A pair of records, by their numbers, that a steward should look at. */
public record Doubt(
        long left, long right, double score, boolean merged, String reason, Map<String, Double> contributions) {}
