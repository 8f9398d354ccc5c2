package org.nifidq.core.spill;

import java.util.ArrayList;
import java.util.List;

/** Hands out structures that spill to disk, and frees them all at once. Indexes that were never set read as zero or null. */
public final class Spill implements AutoCloseable {
    private final List<Runnable> releases = new ArrayList<>();

    public KeyTable keys(int slots) {
        KeyTable table = new KeyTable(slots);
        releases.add(table::close);
        return table;
    }

    public LongArray longs() {
        return new LongArray(scratch());
    }

    public DecimalArray decimals() {
        return new DecimalArray(longs(), new PackedDecimals(scratch()));
    }

    public TextArray texts() {
        return new TextArray(longs(), scratch());
    }

    public SortedNumbers sortedNumbers() {
        return new SortedNumbers(longs(), longs(), new PackedDecimals(scratch()));
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        releases.clear();
    }

    private Scratch scratch() {
        Scratch scratch = new Scratch();
        releases.add(scratch::close);
        return scratch;
    }
}
