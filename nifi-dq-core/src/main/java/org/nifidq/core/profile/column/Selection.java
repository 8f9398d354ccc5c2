package org.nifidq.core.profile.column;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.nifidq.core.value.Values;

/** Some of a column's distinct values. */
public final class Selection {
    private static final int EXAMPLES = 5;
    private static final int EXAMPLE_LENGTH = 200;
    private final BitSet codes = new BitSet();
    private final List<Value> commonest = new ArrayList<>();
    private long rows;

    public static Selection of(Collection<Value> values) {
        Selection selection = new Selection();
        values.forEach(value -> selection.add(value.code(), value.text(), value.rows()));
        return selection;
    }

    public void add(int code, String text, int count) {
        codes.set(code);
        rows += count;
        if (commonest.size() < EXAMPLES || count > commonest.getLast().rows()) {
            commonest.add(new Value(code, Values.abbreviate(text, EXAMPLE_LENGTH), count));
            commonest.sort(Value.COMMONEST_FIRST);
            if (commonest.size() > EXAMPLES) {
                commonest.removeLast();
            }
        }
    }

    public boolean contains(int code) {
        return codes.get(code);
    }

    public BitSet codes() {
        return (BitSet) codes.clone();
    }

    public long rows() {
        return rows;
    }

    public boolean isEmpty() {
        return rows == 0;
    }

    /** Up to five of the values. */
    public List<Value> commonest() {
        return List.copyOf(commonest);
    }
}
