package org.nifidq.core.model.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distinct texts of one column, by their {@link ValueCodes}. A text is looked up where it stands, so a known one costs no string. */
public final class ValueDictionary {
    private static final int MAX_LENGTH = 64;

    /** So many values stay in the processor's cache. A larger dictionary costs as much as several uses save. */
    private static final int CACHED_VALUES = 2048;

    private static final int USES_OF_A_LARGE_ONE = 6;

    /** Texts with one key could otherwise make every look-up slow. */
    private static final int MAX_PROBES = 16;

    /** Up to so many ASCII characters fit into a key, which then says all about its text. Any other key is negative. */
    private static final int EXACT_LENGTH = 8;

    private static final int ASCII_BITS = 7;
    private static final int FIRST_SIZE = 64;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final int position;
    private final List<BoundColumn> readers;

    // Texts are compared as arrays, which is several times as fast as by charAt.
    private final char[] copy = new char[MAX_LENGTH + 1];
    private final char[] known = new char[MAX_LENGTH];

    private int capacity;
    private String[] texts = new String[FIRST_SIZE];

    /** By the slot of each reader and by code, the typed values. Whichever thread first needs one fills it in. */
    private @Nullable Object[][] typed;

    private int size;

    /** An open hash table. Each slot is a text's key, followed by its code. */
    private long[] table = new long[4 * FIRST_SIZE];

    /** How many more values it has turned away than it has known. */
    private long deficit;

    /** @param uses how many screens and parsers are spared their work for a known value */
    ValueDictionary(int position, List<BoundColumn> readers, int uses) {
        this.position = position;
        this.readers = readers;
        this.typed = newTyped();
        this.capacity = uses < USES_OF_A_LARGE_ONE ? CACHED_VALUES : Integer.MAX_VALUE;
    }

    public int position() {
        return position;
    }

    /** The code of a text, which is new if need be and if there is room. */
    int codeOf(String text) {
        int length = Math.min(text.length(), copy.length);
        text.getChars(0, length, copy, 0);
        return codeOf(copy, 0, length);
    }

    /** The same for a part of a larger text. */
    public int codeOf(char[] text, int from, int to) {
        int code = to - from > MAX_LENGTH ? ValueCodes.NONE : find(text, from, to - from);
        deficit = Math.max(0, deficit + (code == ValueCodes.NONE ? 1 : -1));
        return code;
    }

    /** Another thread may use the result while this dictionary grows. */
    CodedValues valuesOf(int[] codes) {
        return new CodedValues(position, codes, texts, typed);
    }

    int size() {
        return size;
    }

    void stopGrowing() {
        capacity = size;
    }

    boolean missesMost() {
        return deficit > CACHED_VALUES;
    }

    private int find(char[] text, int from, int length) {
        long key = 1;
        int allBits = 0;
        for (int i = from; i < from + length; i++) {
            char character = text[i];
            key = Long.rotateLeft(key, ASCII_BITS) ^ character;
            allBits |= character;
        }
        key |= length > EXACT_LENGTH || allBits >> ASCII_BITS != 0 ? Long.MIN_VALUE : 0;
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int slot = slot(key, probe);
            int code = (int) table[slot + 1];
            if (table[slot] == key && (key > 0 || isAt(texts[code], text, from, length))) {
                return code;
            }
            if (code == ValueCodes.NONE) {
                return size < capacity ? add(new String(text, from, length), key, slot) : ValueCodes.NONE;
            }
        }
        return ValueCodes.NONE;
    }

    private boolean isAt(String candidate, char[] text, int from, int length) {
        candidate.getChars(0, candidate.length(), known, 0);
        return Arrays.equals(known, 0, candidate.length(), text, from, from + length);
    }

    private int add(String text, long key, int slot) {
        texts[++size] = text;
        table[slot] = key;
        table[slot + 1] = size;
        if (size + 1 == texts.length) {
            grow();
        }
        return size;
    }

    private void grow() {
        long[] old = table;
        texts = Arrays.copyOf(texts, 2 * texts.length);
        typed = newTyped();
        table = new long[2 * old.length];
        for (int from = 0; from < old.length; from += 2) {
            for (int probe = 0; old[from] != 0 && probe < MAX_PROBES; probe++) {
                int slot = slot(old[from], probe);
                if (table[slot] == 0) {
                    System.arraycopy(old, from, table, slot, 2);
                    break;
                }
            }
        }
    }

    private @Nullable Object[][] newTyped() {
        @Nullable
        Object[][] bySlot =
                new Object[readers.stream().mapToInt(BoundColumn::slot).max().orElse(0) + 1][0];
        readers.forEach(reader -> bySlot[reader.slot()] = new Object[texts.length]);
        return bySlot;
    }

    private int slot(long key, int probe) {
        int first = (int) ((key * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(table.length - 1L));
        return (first + 2 * probe) & (table.length - 2);
    }
}
