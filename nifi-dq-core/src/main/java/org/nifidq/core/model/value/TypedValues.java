package org.nifidq.core.model.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one bound column has read each distinct text as, by its code. Use it on one thread. */
final class TypedValues {
    private final BoundColumn column;
    private @Nullable Object[] byCode = {};

    TypedValues(BoundColumn column) {
        this.column = column;
    }

    /** Gives each row that has a code its typed value. All codes are below {@code limit}. */
    void fill(List<Row> rows, int[] codes, int limit) {
        byCode = byCode.length < limit ? Arrays.copyOf(byCode, limit) : byCode;
        for (int i = 0; i < codes.length; i++) {
            Object known = byCode[codes[i]];
            if (known != null) {
                rows.get(i).typed()[column.slot()] = known;
            } else if (codes[i] != ValueCodes.NONE) {
                column.value(rows.get(i));
                byCode[codes[i]] = rows.get(i).typed()[column.slot()];
            }
        }
    }
}
