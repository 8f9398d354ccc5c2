package org.nifidq.api;

/** The star schema. Every method here and in the stores that it hands out may throw {@link StoreException}. */
public interface QualityStore {
    /** Starts a transaction. It must be short: no content is read while one is open. */
    Transaction begin();

    AuditHistory auditHistory();
}
