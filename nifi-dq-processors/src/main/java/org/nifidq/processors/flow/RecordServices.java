package org.nifidq.processors.flow;

import java.util.Collection;
import java.util.Map;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.table.TableDialect;
import org.nifidq.api.table.TableReaderFactory;
import org.nifidq.api.table.TableWriterFactory;
import org.nifidq.core.model.value.Column;
import org.nifidq.core.table.TableOptions;

/** A processor's reader and writers. Where none is set, it reads and writes as TableFileReader and TableFileWriter do by default. */
public final class RecordServices {
    private static final RecordSetWriterFactory DEFAULT_WRITER = new LocalWriter(null);

    private static final class FixedReader extends AbstractControllerService implements TableReaderFactory {
        private final TableOptions options;

        FixedReader(TableOptions options) {
            this.options = options;
        }

        @Override
        public TableOptions options(Map<String, String> attributes) {
            return options;
        }
    }

    /** Makes the writer here, since NiFi hides a service's own behind a proxy, which cannot copy a row's text. */
    private static final class LocalWriter extends AbstractControllerService implements TableWriterFactory {
        private final @Nullable TableWriterFactory service;

        LocalWriter(@Nullable TableWriterFactory service) {
            this.service = service;
        }

        @Override
        public TableDialect dialect(TableDialect input, Map<String, String> attributes) {
            return service == null ? input : service.dialect(input, attributes);
        }
    }

    private RecordServices() {}

    /** The reader for one FlowFile. A reader of tables is told the columns to look for, and their notations. */
    public static RecordReaderFactory reader(
            ProcessContext context,
            Map<String, String> attributes,
            Collection<String> columns,
            Map<String, Column> notations) {
        return switch (context.getProperty(SharedProperties.RECORD_READER)
                .asControllerService(RecordReaderFactory.class)) {
            case null -> new FixedReader(TableOptions.DEFAULT.expecting(columns).writtenIn(notations));
            case TableReaderFactory tables ->
                new FixedReader(tables.options(attributes).expecting(columns).writtenIn(notations));
            case RecordReaderFactory other -> other;
        };
    }

    /** Whether the records are read as a table, whose refusals need no further diagnosis. */
    static boolean readsTables(ProcessContext context) {
        ControllerService set =
                context.getProperty(SharedProperties.RECORD_READER).asControllerService();
        return set == null || set instanceof TableReaderFactory;
    }

    public static RecordSetWriterFactory writer(ProcessContext context) {
        RecordSetWriterFactory set =
                context.getProperty(SharedProperties.RECORD_WRITER).asControllerService(RecordSetWriterFactory.class);
        return set == null ? DEFAULT_WRITER : local(set);
    }

    public static RecordSetWriterFactory secondaryWriter(ProcessContext context) {
        RecordSetWriterFactory set = context.getProperty(SharedProperties.SECONDARY_WRITER)
                .asControllerService(RecordSetWriterFactory.class);
        return set == null ? writer(context) : local(set);
    }

    private static RecordSetWriterFactory local(RecordSetWriterFactory service) {
        return service instanceof TableWriterFactory tables ? new LocalWriter(tables) : service;
    }
}
