package org.nifidq.core.profile.column;

import java.util.Comparator;
import java.util.List;

/** A distinct text of a column, and how many rows hold it. */
public record Value(int code, String text, int rows) {
    public static final Comparator<Value> COMMONEST_FIRST =
            Comparator.comparingInt(Value::rows).reversed().thenComparing(Value::text);

    public static long total(List<Value> values) {
        return values.stream().mapToLong(Value::rows).sum();
    }
}
