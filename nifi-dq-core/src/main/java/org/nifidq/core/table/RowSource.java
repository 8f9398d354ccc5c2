package org.nifidq.core.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a text or a sheet, including titles and empty ones. */
interface RowSource extends Closeable {
    @Nullable
    SourceRow next() throws IOException;

    /** Moves the next row straight into the chunk, if it has a value and just so many cells. Otherwise {@link #next} gives it. */
    default boolean moveNext(TableChunk.Builder chunk, int cells) throws IOException {
        return false;
    }

    /** Whether this row is the last, and no line break ends it. It is known once {@link #next} has returned null. */
    boolean endsWithin(SourceRow row);

    /** What was found out about the file, in phrases for the user. */
    List<String> remarks();
}
