package org.nifidq.processors.record;

import static org.nifidq.core.model.value.Message.count;
import static org.nifidq.core.model.value.Message.ordinal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.table.TableRecordReader;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.Message;
import org.nifidq.core.table.TableChunk;
import org.nifidq.processors.format.ContentHead;
import org.nifidq.processors.format.ExactReader;

/** One reading of a FlowFile's records, a few hundred at a time. */
final class ChunkReader implements Supplier<List<Record>>, AutoCloseable {
    private final MeteredContent content;
    private final ExactReader reader;
    private final @Nullable TableRecordReader table;
    private final RecordSchema schema;
    private final boolean sensitive;
    private @Nullable Record next;
    private long read;

    ChunkReader(ContentHead head, InputStream in, ExactReader.Opener opener, boolean sensitive) {
        this.content = new MeteredContent(in);
        this.sensitive = sensitive;
        try {
            reader = new ExactReader(head, content, opener);
            schema = reader.schema();
            table = reader.table().orElse(null);
            next = table == null ? nextRecord() : null;
        } catch (IOException
                | MalformedRecordException
                | SchemaNotFoundException
                | RuntimeException
                | StackOverflowError e) {
            closeContent();
            throw refusal(Message.of("the start of the content"), e);
        }
    }

    RecordSchema schema() {
        return schema;
    }

    /** Whether it has neither fields nor records, as an empty JSON array has. */
    boolean isShapeless() {
        return next == null && schema.getFieldCount() == 0;
    }

    /** The next records; none at the end. */
    @Override
    public List<Record> get() {
        try {
            content.startRecord();
            return table == null ? nextRecords() : table.nextChunk();
        } catch (IOException | MalformedRecordException | RuntimeException | StackOverflowError e) {
            throw refusal(Message.of("record {}", ordinal((table == null ? read : table.records()) + 1)), e);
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

    private List<Record> nextRecords() throws IOException, MalformedRecordException {
        List<Record> chunk = new ArrayList<>();
        long limit = content.consumed() + TableChunk.MAX_CHARS;
        while (next != null && chunk.size() < TableChunk.MAX_ROWS && content.consumed() < limit) {
            chunk.add(next);
            read++;
            next = nextRecord();
        }
        return chunk;
    }

    private @Nullable Record nextRecord() throws IOException, MalformedRecordException {
        content.startRecord();
        return reader.next();
    }

    /** Endless nesting overflows a reader's stack, and would do so again at every retry. */
    private RuntimeException refusal(Message place, Throwable e) {
        Message what = Message.of("The Record Reader cannot read {}", place);
        if (content.isOverrun()) {
            return new BadInputException(
                    "{}: a record may take {} bytes, and this one is longer. A quote that is never closed has this effect.",
                    what,
                    count(MeteredContent.MAX_RECORD_BYTES));
        }
        return e instanceof Exception thrown
                ? ErrorMessages.badInput(what, thrown, sensitive)
                : new BadInputException("{}: it is nested too deeply.", what);
    }

    private void closeContent() {
        try {
            content.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
