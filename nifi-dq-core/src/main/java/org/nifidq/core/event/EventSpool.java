package org.nifidq.core.event;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.rule.Action;
import org.nifidq.core.spill.Scratch;
import org.nifidq.core.value.Values;

/** Holds a run's events until its transaction, on disk when they are many. */
final class EventSpool implements AutoCloseable {
    private static final int MAX_TEXT = 4000;

    private final Scratch scratch = new Scratch();
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private final DataOutputStream out = new DataOutputStream(buffer);

    void add(ErrorEvent event) {
        try {
            buffer.reset();
            for (String text : Arrays.asList(
                    event.ruleId(),
                    event.grain().name(),
                    event.source(),
                    event.recordId(),
                    event.action().name(),
                    event.message())) {
                write(text);
            }
            out.writeLong(event.recordNumber());
            out.writeInt(event.severity());
            out.writeLong(event.occurrences());
            out.writeInt(event.details().size());
            for (ErrorEvent.Detail detail : event.details()) {
                write(detail.column());
                write(detail.observed());
                out.writeBoolean(detail.replaced());
                write(detail.replacement());
            }
            scratch.append(buffer.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Stream<ErrorEvent> events() {
        return LongStream.iterate(0, address -> address < scratch.size(), scratch::after)
                .mapToObj(this::eventAt);
    }

    @Override
    public void close() {
        scratch.close();
    }

    private ErrorEvent eventAt(long address) {
        try {
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(scratch.read(address)));
            String rule = requireNonNull(read(in));
            ErrorEvent.Grain grain = ErrorEvent.Grain.valueOf(requireNonNull(read(in)));
            String source = requireNonNull(read(in));
            String recordId = read(in);
            Action action = Action.valueOf(requireNonNull(read(in)));
            String message = requireNonNull(read(in));
            long number = in.readLong();
            int severity = in.readInt();
            long occurrences = in.readLong();
            List<ErrorEvent.Detail> details = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                details.add(new ErrorEvent.Detail(requireNonNull(read(in)), read(in), in.readBoolean(), read(in)));
            }
            return new ErrorEvent(
                    rule, grain, source, recordId, number, action, severity, message, occurrences, details);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(@Nullable String text) throws IOException {
        out.writeBoolean(text != null);
        if (text != null) {
            out.writeUTF(Values.abbreviate(text, MAX_TEXT));
        }
    }

    private static @Nullable String read(DataInputStream in) throws IOException {
        return in.readBoolean() ? in.readUTF() : null;
    }
}
