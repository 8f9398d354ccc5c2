package org.nifidq.api.table;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.nifidq.core.table.TableOptions;

/** A Record Reader for tables. It shows its options, so that a processor can add the columns that the rulebook knows. */
public interface TableReaderFactory extends RecordReaderFactory {
    TableOptions options(Map<String, String> attributes);

    @Override
    default RecordReader createRecordReader(
            Map<String, String> attributes, InputStream in, long length, ComponentLog log)
            throws IOException, MalformedRecordException {
        return new TableRecordReader(in, options(attributes));
    }
}
