package org.nifidq.core.model.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of a chunk of rows, as {@link ValueCodes}. */
public final class CodedValues {
    private final int position;
    private final int[] codes;
    private final @Nullable String[] texts;
    private final List<TypedValues> typed;

    CodedValues(int position, int[] codes, @Nullable String[] texts, List<TypedValues> typed) {
        this.position = position;
        this.codes = codes;
        this.texts = texts;
        this.typed = typed;
    }

    public int position() {
        return position;
    }

    /** The one string that all rows with this row's value share; null if the value has no code. */
    public @Nullable String text(int row) {
        return texts[codes[row]];
    }

    int[] codes() {
        return codes;
    }

    void fillTyped(List<Row> rows) {
        typed.forEach(values -> values.fill(rows, codes, texts.length));
    }
}
