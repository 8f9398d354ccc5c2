package org.nifidq.processors.record;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.stream.io.ByteCountingInputStream;
import org.jspecify.annotations.Nullable;

/** One reading of a FlowFile's records, a few hundred at a time. */
final class Chunks implements Supplier<List<Record>>, AutoCloseable {
    private static final int MAX_RECORDS = 256;
    private static final int MAX_BYTES = 1 << 18;

    private final ByteCountingInputStream content;
    private final RecordReader reader;
    private final RecordSchema schema;
    private final boolean sensitive;
    private @Nullable Record next;
    private long read;

    Chunks(InputStream in, RecordReaderFactory factory, FlowFile flowFile, ComponentLog log, boolean sensitive) {
        this.content = new ByteCountingInputStream(in);
        this.sensitive = sensitive;
        try {
            reader = factory.createRecordReader(flowFile, content, log);
            schema = reader.getSchema();
            next = reader.nextRecord(false, false);
        } catch (IOException | MalformedRecordException | SchemaNotFoundException | RuntimeException e) {
            closeContent();
            throw Causes.badInput("The Record Reader cannot read the start of the content", e, sensitive);
        }
    }

    RecordSchema schema() {
        return schema;
    }

    boolean isEmpty() {
        return next == null;
    }

    /** The next records; none at the end. They are not coerced, since the screens must see what the source sent. */
    @Override
    public List<Record> get() {
        List<Record> chunk = new ArrayList<>();
        long limit = content.getBytesConsumed() + MAX_BYTES;
        try {
            while (next != null && chunk.size() < MAX_RECORDS && content.getBytesConsumed() < limit) {
                chunk.add(next);
                read++;
                next = reader.nextRecord(false, false);
            }
            return chunk;
        } catch (IOException | MalformedRecordException | RuntimeException e) {
            throw Causes.badInput("The Record Reader cannot read record " + (read + 1), e, sensitive);
        }
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            closeContent();
        }
    }

    private void closeContent() {
        try {
            content.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
