package org.nifidq.core.report;

/** A rule across its versions. */
public record RuleName(String dataset, String id) {
    @Override
    public String toString() {
        return dataset + ": " + id;
    }
}
