package org.nifidq.core.profile.table;

import java.util.LinkedHashMap;

/** Keeps the most recently used arrays of the file in memory, up to a number of bytes. */
final class CodeCache {
    private record Extent(long offset, int length) {}

    private final BlockFile file;
    private final long capacityBytes;
    private final LinkedHashMap<Extent, int[]> arrays = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    CodeCache(BlockFile file, long capacityBytes) {
        this.file = file;
        this.capacityBytes = capacityBytes;
    }

    int[] get(long offset, int length) {
        Extent extent = new Extent(offset, length);
        int[] array = arrays.get(extent);
        if (array == null) {
            bytes += (long) length * Integer.BYTES;
            while (bytes > capacityBytes && !arrays.isEmpty()) {
                bytes -= (long) arrays.pollFirstEntry().getKey().length() * Integer.BYTES;
            }
            array = file.readInts(offset, length);
            arrays.put(extent, array);
        }
        return array;
    }
}
