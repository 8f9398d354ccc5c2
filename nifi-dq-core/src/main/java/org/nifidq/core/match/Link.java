package org.nifidq.core.match;

/** Two records, by their index in the table. */
public record Link(int left, int right) {}
