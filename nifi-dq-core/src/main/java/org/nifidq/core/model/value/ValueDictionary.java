package org.nifidq.core.model.value;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;

/** The distinct texts of one column, by their {@link ValueCodes}. A text is looked up where it stands, so a known one costs no string. */
public final class ValueDictionary {
    private static final int MAX_LENGTH = 64;

    /** A dictionary that outgrows the processor's cache costs more than one use saves, so only many uses earn a large one. */
    private static final int VALUES_FOR_A_USE = 4096;

    /** Texts with one key could otherwise make every look-up slow. */
    private static final int MAX_PROBES = 16;

    /** Up to so many ASCII characters fit into a key, which then says all about its text. Any other key is negative. */
    private static final int EXACT_LENGTH = 8;

    private static final int ASCII_BITS = 7;
    private static final int FIRST_SIZE = 64;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final int position;
    private final List<TypedValues> typed;
    private int capacity;
    private String[] texts = new String[FIRST_SIZE];
    private int size;

    /** An open hash table of the texts' keys, and of their codes in the same places. */
    private long[] keys = new long[2 * FIRST_SIZE];

    private int[] codes = new int[keys.length];

    /** How many more values it has turned away than it has known. */
    private long deficit;

    /** @param uses how many screens and parsers are spared their work for a known value */
    ValueDictionary(int position, List<BoundColumn> readers, int uses) {
        this.position = position;
        this.typed = readers.stream().map(TypedValues::new).toList();
        this.capacity = Ints.saturatedCast((long) uses * VALUES_FOR_A_USE);
    }

    public int position() {
        return position;
    }

    /** The code of a part of some text, which is new if need be and if there is room. */
    public int codeOf(String text, int from, int to) {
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
        return deficit > VALUES_FOR_A_USE;
    }

    private int find(String text, int from, int length) {
        long key = 1;
        int allBits = 0;
        for (int i = from; i < from + length; i++) {
            char character = text.charAt(i);
            key = Long.rotateLeft(key, ASCII_BITS) ^ character;
            allBits |= character;
        }
        key |= length > EXACT_LENGTH || allBits >> ASCII_BITS != 0 ? Long.MIN_VALUE : 0;
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int slot = slot(key, probe);
            if (keys[slot] == key && (key > 0 || isAt(texts[codes[slot]], text, from, length))) {
                return codes[slot];
            }
            if (keys[slot] == 0) {
                return size < capacity ? add(text.substring(from, from + length), key, slot) : ValueCodes.NONE;
            }
        }
        return ValueCodes.NONE;
    }

    private static boolean isAt(String known, String text, int from, int length) {
        return known.length() == length && text.startsWith(known, from);
    }

    private int add(String text, long key, int slot) {
        texts[++size] = text;
        keys[slot] = key;
        codes[slot] = size;
        if (size + 1 == texts.length) {
            grow();
        }
        return size;
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldCodes = codes;
        texts = Arrays.copyOf(texts, 2 * texts.length);
        keys = new long[2 * oldKeys.length];
        codes = new int[keys.length];
        for (int old = 0; old < oldKeys.length; old++) {
            for (int probe = 0; oldKeys[old] != 0 && probe < MAX_PROBES; probe++) {
                int slot = slot(oldKeys[old], probe);
                if (keys[slot] == 0) {
                    keys[slot] = oldKeys[old];
                    codes[slot] = oldCodes[old];
                    break;
                }
            }
        }
    }

    private int slot(long key, int probe) {
        return ((int) (key * GOLDEN_RATIO >>> Long.numberOfLeadingZeros(keys.length - 1L)) + probe) & (keys.length - 1);
    }
}
