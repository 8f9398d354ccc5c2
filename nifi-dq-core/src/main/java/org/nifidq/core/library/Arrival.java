package org.nifidq.core.library;

/**
 * One record of a load.
 *
 * @param label the key as error events give it, with its sensitive parts hashed
 */
public record Arrival(SourceKey id, String label, Version version) {}
