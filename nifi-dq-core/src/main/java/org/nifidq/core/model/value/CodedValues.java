package org.nifidq.core.model.value;

import org.jspecify.annotations.Nullable;

/** One column of a chunk of rows, as {@link ValueCodes}. */
public final class CodedValues {
    private final int position;
    private final int[] codes;
    private final @Nullable String[] texts;
    private final @Nullable Object[][] typed;

    /** The texts and typed values are the dictionary's, by code. */
    CodedValues(int position, int[] codes, @Nullable String[] texts, @Nullable Object[][] typed) {
        this.position = position;
        this.codes = codes;
        this.texts = texts;
        this.typed = typed;
    }

    int position() {
        return position;
    }

    int[] codes() {
        return codes;
    }

    /** The one string that all rows with this row's value share; null if the value has no code. */
    @Nullable
    String text(int index) {
        return texts[codes[index]];
    }

    /** What the column reads the value of the row at this index as. */
    Object typed(BoundColumn column, Row row, int index) {
        // A column that was bound after the first reading has no place in the dictionary.
        if (codes[index] == ValueCodes.NONE || column.slot() >= typed.length) {
            return column.read(row);
        }
        @Nullable Object[] byCode = typed[column.slot()];
        Object value = byCode[codes[index]];
        if (value == null) {
            value = column.read(row);
            byCode[codes[index]] = value;
        }
        return value;
    }
}
