package org.nifidq.core.integrate;

/**
 * What matching found in one load.
 *
 * @param merged the records that joined another record or a stored entity
 */
public record MatchTotals(long merged, long reviewPairs) {}
