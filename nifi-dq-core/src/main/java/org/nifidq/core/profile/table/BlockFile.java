package org.nifidq.core.profile.table;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary file that blocks of bytes are appended to and read back from. Closing deletes it. */
final class BlockFile implements AutoCloseable {
    private static final int CHUNK = 1 << 14;
    private final Path path;
    private final RandomAccessFile file;
    private long size;

    BlockFile() {
        try {
            path = Files.createTempFile("nifi-dq-profile", ".tmp");
            file = new RandomAccessFile(path.toFile(), "rw");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the offset of the first byte. */
    long append(byte[] bytes, int length) {
        try {
            file.seek(size);
            file.write(bytes, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        size += length;
        return size - length;
    }

    long append(int[] values) {
        long start = size;
        ByteBuffer chunk = ByteBuffer.allocate(Math.min(CHUNK, values.length) * Integer.BYTES);
        for (int from = 0; from < values.length; from += CHUNK) {
            int count = Math.min(CHUNK, values.length - from);
            chunk.asIntBuffer().put(values, from, count);
            append(chunk.array(), count * Integer.BYTES);
        }
        return start;
    }

    long append(double[] values) {
        long start = size;
        ByteBuffer chunk = ByteBuffer.allocate(Math.min(CHUNK, values.length) * Double.BYTES);
        for (int from = 0; from < values.length; from += CHUNK) {
            int count = Math.min(CHUNK, values.length - from);
            chunk.asDoubleBuffer().put(values, from, count);
            append(chunk.array(), count * Double.BYTES);
        }
        return start;
    }

    byte[] read(long offset, int length) {
        byte[] bytes = new byte[length];
        try {
            file.seek(offset);
            file.readFully(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    int[] readInts(long offset, int length) {
        int[] values = new int[length];
        for (int from = 0; from < length; from += CHUNK) {
            int count = Math.min(CHUNK, length - from);
            ByteBuffer.wrap(read(offset + (long) from * Integer.BYTES, count * Integer.BYTES))
                    .asIntBuffer()
                    .get(values, from, count);
        }
        return values;
    }

    double[] readDoubles(long offset, int length) {
        double[] values = new double[length];
        for (int from = 0; from < length; from += CHUNK) {
            int count = Math.min(CHUNK, length - from);
            ByteBuffer.wrap(read(offset + (long) from * Double.BYTES, count * Double.BYTES))
                    .asDoubleBuffer()
                    .get(values, from, count);
        }
        return values;
    }

    @Override
    public void close() {
        try {
            file.close();
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
