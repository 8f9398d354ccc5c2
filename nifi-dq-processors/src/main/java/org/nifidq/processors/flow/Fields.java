package org.nifidq.processors.flow;

/** The fields that processors add to records. */
public final class Fields {
    public static final String FLAGS = "dq_flags";
    public static final String REASONS = "dq_reasons";
    public static final String AUDIT_KEY = "dq_audit_key";

    private Fields() {}
}
