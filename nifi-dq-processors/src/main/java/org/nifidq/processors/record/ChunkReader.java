package org.nifidq.processors.record;

import static org.nifidq.core.model.value.Message.count;
import static org.nifidq.core.model.value.Message.ordinal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    private final Chunks chunks;
    private final RecordSchema schema;
    private final boolean sensitive;

    ChunkReader(ContentHead head, InputStream in, ExactReader.Opener opener, boolean sensitive) {
        this.content = new MeteredContent(in);
        this.sensitive = sensitive;
        try {
            reader = new ExactReader(head, content, opener);
            schema = reader.schema();
            Optional<TableRecordReader> table = reader.table();
            chunks = table.isPresent() ? new TableChunks(table.get()) : new RecordChunks();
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
        return !chunks.hasRecordWaiting() && schema.getFieldCount() == 0;
    }

    /** The next records; none at the end. */
    @Override
    public List<Record> get() {
        try {
            content.startRecord();
            return chunks.next();
        } catch (IOException | MalformedRecordException | RuntimeException | StackOverflowError e) {
            throw refusal(Message.of("record {}", ordinal(chunks.read() + 1)), e);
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

    private interface Chunks {
        List<Record> next() throws IOException, MalformedRecordException;

        /** How many records came before the one that is being read. */
        long read();

        default boolean hasRecordWaiting() {
            return false;
        }
    }

    /** A table's reader makes its own chunks. */
    private record TableChunks(TableRecordReader table) implements Chunks {
        @Override
        public List<Record> next() throws IOException, MalformedRecordException {
            return table.nextChunk();
        }

        @Override
        public long read() {
            return table.records();
        }
    }

    /** Any other reader's records are gathered one by one, with the next one read ahead. */
    private final class RecordChunks implements Chunks {
        private @Nullable Record waiting;
        private long read;

        RecordChunks() throws IOException, MalformedRecordException {
            waiting = nextRecord();
        }

        @Override
        public List<Record> next() throws IOException, MalformedRecordException {
            List<Record> chunk = new ArrayList<>();
            long limit = content.consumed() + TableChunk.MAX_CHARS;
            while (waiting != null && chunk.size() < TableChunk.MAX_ROWS && content.consumed() < limit) {
                chunk.add(waiting);
                read++;
                waiting = nextRecord();
            }
            return chunk;
        }

        @Override
        public long read() {
            return read;
        }

        @Override
        public boolean hasRecordWaiting() {
            return waiting != null;
        }

        private @Nullable Record nextRecord() throws IOException, MalformedRecordException {
            content.startRecord();
            return reader.next();
        }
    }
}
