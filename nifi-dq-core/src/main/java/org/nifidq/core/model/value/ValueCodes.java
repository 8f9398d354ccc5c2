package org.nifidq.core.model.value;

import java.util.ArrayList;
import java.util.List;

/**
 * Numbers the distinct texts of each column of one load, so that each is parsed and judged only once. A column whose values
 * seldom repeat is given up. Use it on one thread.
 */
public final class ValueCodes {
    /** The code of a value that has none. */
    public static final int NONE = 0;

    /** Bounds the heap that all the columns take together. */
    private static final int MAX_IN_ALL = 1 << 18;

    /** Looks up one cell of a chunk. */
    @FunctionalInterface
    public interface Lookup {
        int code(int row, ValueDictionary column);
    }

    private final List<ValueDictionary> dictionaries;

    public ValueCodes(List<ValueDictionary> dictionaries) {
        this.dictionaries = new ArrayList<>(dictionaries);
    }

    /** Whether no column has codes any more. */
    public boolean isEmpty() {
        return dictionaries.isEmpty();
    }

    /** The codes of the next rows' texts. */
    public List<CodedValues> number(List<Row> rows) {
        return number(
                rows.size(),
                (row, column) ->
                        rows.get(row).get(column.position()) instanceof String text ? column.codeOf(text) : NONE);
    }

    /** The codes of so many next rows, a column at a time. */
    public List<CodedValues> number(int rows, Lookup cells) {
        boolean full = dictionaries.stream().mapToInt(ValueDictionary::size).sum() >= MAX_IN_ALL;
        List<CodedValues> columns = new ArrayList<>();
        for (ValueDictionary dictionary : dictionaries) {
            if (full) {
                dictionary.stopGrowing();
            }
            int[] codes = new int[rows];
            for (int row = 0; row < rows; row++) {
                codes[row] = cells.code(row, dictionary);
            }
            columns.add(dictionary.valuesOf(codes));
        }
        dictionaries.removeIf(ValueDictionary::missesMost);
        return columns;
    }
}
