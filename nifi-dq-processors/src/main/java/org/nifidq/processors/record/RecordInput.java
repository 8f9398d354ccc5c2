package org.nifidq.processors.record;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.value.ColumnBinder;
import org.nifidq.core.model.value.ColumnLookup;
import org.nifidq.core.model.value.Columns;
import org.nifidq.core.model.value.Header;
import org.nifidq.core.model.value.Row;
import org.nifidq.core.model.value.RowChunk;
import org.nifidq.core.model.value.Rows;
import org.nifidq.core.model.value.ValueCodes;
import org.nifidq.core.model.value.Values;
import org.nifidq.core.support.page.NumberFormats;
import org.nifidq.core.support.threads.HelperThreads;
import org.nifidq.core.support.threads.OwnerThread;
import org.nifidq.core.support.threads.Termination;
import org.nifidq.processors.format.AvroBlocks;
import org.nifidq.processors.format.ContentHead;
import org.nifidq.processors.format.ExactReader;

/** The records of one FlowFile, which can be read any number of times. */
public final class RecordInput implements AutoCloseable {
    /** Below this size, a second thread costs more than it saves. */
    private static final long HELPED_BYTES = 1 << 20;

    /** How many chunks may be parsed ahead, and how many may wait to be written. */
    private static final int CHUNKS_IN_FLIGHT = 8;

    private static final int FIELDS_LISTED = 100;

    private record Chunk(List<Record> records, Supplier<RowChunk> rows) {}

    private final Supplier<ChunkReader> opener;
    private final OwnerThread session;
    private final boolean large;
    private final RecordSchema schema;
    private final Header header;
    private final RowChanges rowChanges;
    private final ReaderDiagnostics diagnostics;

    /** A value keeps its code through all readings, since screens remember their verdicts by it. */
    private final Map<ColumnBinder, ValueCodes> codes = new HashMap<>();

    private @Nullable ChunkReader unread;
    private Consumer<List<Record>> observer = records -> {};

    /** Opens the content and reads its schema. */
    public RecordInput(
            Supplier<InputStream> opening,
            OwnerThread session,
            RecordReaderFactory factory,
            FlowFile flowFile,
            ComponentLog log,
            boolean sensitive) {
        this.session = session;
        this.large = takesHelpers(flowFile);
        Supplier<InputStream> content = large ? () -> SessionStreams.reading(session.call(opening), session) : opening;
        ContentHead head = headOf(opening);
        ExactReader.Opener reader = in -> factory.createRecordReader(flowFile, in, MutedLog.when(sensitive, log));
        this.opener = () -> new ChunkReader(head, content.get(), reader, sensitive);
        ChunkReader first = opener.get();
        this.unread = first;
        this.schema = first.schema();
        this.diagnostics = new ReaderDiagnostics(content, flowFile.getSize(), head, schema);
        // Nothing shows which columns an empty JSON array has, so it lacks none.
        boolean shapeless = first.isShapeless();
        this.rowChanges = new RowChanges(schema);
        this.header = new Header(
                schema.getFieldNames(),
                schema.getDataTypes().stream().map(RecordValues::typeOf).toList(),
                name -> shapeless || NestedField.mayExist(name, first.schema()));
    }

    /** Whether other threads parse and write the FlowFile's records. */
    public static boolean takesHelpers(FlowFile flowFile) {
        return flowFile.getSize() >= HELPED_BYTES;
    }

    /** The likely cause of a misread of delimited text, as a sentence to append; empty if there is none to see. */
    public static String explain(Supplier<InputStream> content, Collection<String> wanted, List<String> found) {
        return ReaderDiagnostics.explain(content, wanted, found);
    }

    /** Shows the observer each chunk of the first reading before any rule changes it, and an empty one at the end. Another thread may do so. */
    public void observeFirstReading(Consumer<List<Record>> firstReading) {
        observer = firstReading;
    }

    public RecordSchema schema() {
        return schema;
    }

    public Header header() {
        return header;
    }

    /** The fields for a message. Without a header they are a record's values, so a sensitive dataset's are told only if one is a column. */
    public String describeFields(Collection<String> wanted, boolean sensitive) {
        List<String> names = header.names();
        if (sensitive && wanted.stream().noneMatch(name -> ColumnLookup.isAmong(name, names))) {
            return "It has " + NumberFormats.counted(names.size(), "field")
                    + " and no known column. The names are withheld, since they may be sensitive values.";
        }
        return "The fields found are "
                + names.stream().limit(FIELDS_LISTED).map(Values::quote).collect(Collectors.joining(", "))
                + (names.size() > FIELDS_LISTED ? " and more." : ".");
    }

    /** The rows, for engines that need no records. */
    public Rows rows(ColumnBinder binder) {
        return action -> forEachChunk(binder, (records, rows) -> rows.forEach(action));
    }

    /** Reads all records in order, for work that needs no columns. */
    public void forEach(Consumer<Record> action) {
        forEachChunk(
                new ColumnBinder(Columns.NONE, header, Map.of(), ZoneOffset.UTC),
                (records, rows) -> records.forEach(action));
    }

    /** Reads all records in order, each with a row that holds the columns bound so far. */
    public void forEachChunk(ColumnBinder binder, BiConsumer<List<Record>, List<Row>> action) {
        RowMaker maker = new RowMaker(
                binder,
                schema,
                diagnostics,
                large ? codes.computeIfAbsent(binder, ColumnBinder::valueCodes) : new ValueCodes(List.of()));
        Consumer<List<Record>> observing = unread == null ? records -> {} : observer;
        try (ChunkReader chunks = unread == null ? opener.get() : unread;
                HelperThreads parser = new HelperThreads("read-ahead", 1)) {
            unread = null;
            Supplier<Chunk> next = () -> {
                List<Record> records = chunks.get();
                if (!records.isEmpty()) {
                    observing.accept(records);
                }
                return new Chunk(records, maker.prepare(records));
            };
            Supplier<Chunk> source = large ? readAhead(parser, next) : next;
            for (Chunk chunk = source.get(); !chunk.records().isEmpty(); chunk = source.get()) {
                Termination.check();
                action.accept(chunk.records(), chunk.rows().get());
            }
        }
        diagnostics.checkEnd();
        observing.accept(List.of());
    }

    /**
     * Like {@link #forEachChunk}, where {@code work} returns the writing that is left to do for its chunk. For large content
     * that runs on another thread, in order, so the two must share nothing that changes.
     */
    public void pipeline(ColumnBinder binder, BiFunction<List<Record>, List<Row>, Runnable> work) {
        if (!large) {
            forEachChunk(binder, (records, rows) -> work.apply(records, rows).run());
            return;
        }
        Deque<CompletableFuture<Boolean>> unwritten = new ArrayDeque<>();
        try (HelperThreads writer = new HelperThreads("write-behind", 1)) {
            forEachChunk(binder, (records, rows) -> {
                Runnable writing = work.apply(records, rows);
                if (unwritten.size() == CHUNKS_IN_FLIGHT) {
                    session.await(unwritten.remove());
                }
                unwritten.add(writer.start(() -> {
                    writing.run();
                    return true;
                }));
            });
            unwritten.forEach(session::await);
        }
    }

    /** A row's changed values by top-level field. */
    public Map<String, @Nullable Object> changes(ColumnBinder binder, Record record, Row row) {
        return rowChanges.of(binder, record, row);
    }

    @Override
    public void close() {
        if (unread != null) {
            unread.close();
            unread = null;
        }
    }

    private static ContentHead headOf(Supplier<InputStream> content) {
        try {
            ContentHead head;
            try (InputStream in = content.get()) {
                head = new ContentHead(in);
            }
            if (head.isAvro()) {
                try (InputStream in = content.get()) {
                    AvroBlocks.check(in);
                }
            }
            return head;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Chunks are asked for several at a time, so that the parser is seldom woken. */
    private Supplier<Chunk> readAhead(HelperThreads parser, Supplier<Chunk> next) {
        Deque<CompletableFuture<Chunk>> ahead = new ArrayDeque<>();
        return () -> {
            if (ahead.size() <= CHUNKS_IN_FLIGHT / 2) {
                while (ahead.size() < CHUNKS_IN_FLIGHT) {
                    ahead.add(parser.start(next));
                }
            }
            return session.await(ahead.remove());
        };
    }
}
