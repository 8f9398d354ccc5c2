package org.nifidq.processors.record;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.table.NestedValues;
import org.nifidq.api.table.TableRecords;
import org.nifidq.api.table.Times;
import org.nifidq.core.model.value.ValueType;
import org.nifidq.core.model.value.Values;

/** Translates NiFi's values and types to the engine's, and back. */
public final class RecordValues {
    private static final ObjectMapper JSON = new ObjectMapper();

    private RecordValues() {}

    /** A value for the engine. Records, maps and arrays become JSON text. */
    public static @Nullable Object toEngine(@Nullable Object value) {
        if (value instanceof String || value instanceof Number) {
            return value;
        }
        return switch (value) {
            case null -> null;
            case Date date -> date.toLocalDate();
            case Time time -> Times.localTime(time);
            case Timestamp timestamp -> Times.temporal(timestamp);
            case Record record -> JSON.valueToTree(plain(record)).toString();
            case Map<?, ?> map -> JSON.valueToTree(plain(map)).toString();
            case Object[] array -> JSON.valueToTree(plain(array)).toString();
            default -> value;
        };
    }

    /** An engine's value as NiFi's writers expect it. */
    public static @Nullable Object toNiFi(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case LocalDate date -> Date.valueOf(date);
            case LocalTime time -> Times.time(time);
            case Instant instant -> Timestamp.from(instant);
            case OffsetDateTime time -> Timestamp.from(time.toInstant());
            default -> value;
        };
    }

    /** Each record's value of a field, as it arrived. A table's are taken straight from its text. */
    public static IntFunction<@Nullable Object> column(List<Record> records, String name) {
        return records instanceof TableRecords table
                ? table.column(name)
                : index -> records.get(index).toMap().get(name);
    }

    static ValueType typeOf(DataType type) {
        return switch (type.getFieldType()) {
            case BYTE, SHORT, INT, LONG, BIGINT -> ValueType.INTEGER;
            case FLOAT, DOUBLE, DECIMAL -> ValueType.DECIMAL;
            case BOOLEAN -> ValueType.BOOLEAN;
            case DATE -> ValueType.DATE;
            case TIME -> ValueType.TIME;
            case TIMESTAMP -> ValueType.TIMESTAMP;
            default -> ValueType.TEXT;
        };
    }

    private static @Nullable Object plain(Object value) {
        return NestedValues.plain(value, other -> Values.text(requireNonNull(toEngine(other))));
    }
}
