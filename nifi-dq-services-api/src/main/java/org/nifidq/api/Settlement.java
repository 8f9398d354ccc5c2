package org.nifidq.api;

import java.time.Instant;

/** A run's outcome with the reason for it, the time of its events, and when its batch began. */
public record Settlement(Outcome outcome, String reason, Instant time, Instant batchStarted) {}
