package org.nifidq.core.spill;

/** Longs by index. It grows to the highest index that is set. */
public final class LongArray {
    private final Scratch scratch;

    LongArray(Scratch scratch) {
        this.scratch = scratch;
    }

    public long get(long index) {
        long address = index * Long.BYTES;
        return address < scratch.size() ? scratch.getLong(address) : 0;
    }

    public void set(long index, long value) {
        long address = index * Long.BYTES;
        if (address >= scratch.size()) {
            scratch.allocate(address + Long.BYTES - scratch.size());
        }
        scratch.putLong(address, value);
    }

    public void increment(long index) {
        set(index, get(index) + 1);
    }
}
