package org.nifidq.core.clean.screen;

import java.util.Arrays;
import org.nifidq.core.model.event.Verdict;
import org.nifidq.core.model.value.RowChunk;
import org.nifidq.core.model.value.ValueCodes;

/** The values of a column that have passed one screen, by their {@link ValueCodes}. A value that fails is judged again each time, for its message. */
final class PassedValues {
    /** For a screen whose verdict depends on more than one value. */
    static final PassedValues NONE = new PassedValues(-1);

    private final int position;
    /** A bit for each code. It is not a BitSet, whose checks would take most of the time in {@link #nextUnknown}. */
    private long[] passed = {};

    PassedValues(int position) {
        this.position = position;
    }

    int[] codesOf(RowChunk rows) {
        return rows.codes(position);
    }

    boolean includes(int code) {
        return includes(passed, code);
    }

    /** The first index from this one on whose value has not passed, or else the end. */
    int nextUnknown(int[] column, int from) {
        long[] bits = passed;
        int index = from;
        while (index < column.length && includes(bits, column[index])) {
            index++;
        }
        return index;
    }

    Verdict note(int code, Verdict verdict) {
        if (position >= 0 && code != ValueCodes.NONE && verdict == Verdict.PASS) {
            int word = code / Long.SIZE;
            passed = word < passed.length ? passed : Arrays.copyOf(passed, 2 * word + 1);
            passed[word] |= 1L << code;
        }
        return verdict;
    }

    private static boolean includes(long[] bits, int code) {
        int word = Integer.divideUnsigned(code, Long.SIZE);
        return word < bits.length && (bits[word] & (1L << code)) != 0;
    }
}
