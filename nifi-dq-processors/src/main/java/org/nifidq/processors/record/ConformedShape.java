package org.nifidq.processors.record;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.table.TableCells;
import org.nifidq.core.conform.standardize.OutputField;
import org.nifidq.core.model.value.Column;
import org.nifidq.core.model.value.ColumnBinder;
import org.nifidq.core.model.value.FieldPath;
import org.nifidq.core.model.value.Row;
import org.nifidq.core.model.value.ValueType;
import org.nifidq.core.model.value.Values;

/** The schema that standardized records leave with, and each record's values under it. */
public final class ConformedShape {
    /** Room for any amount and any product of factors. A value that does not fit makes its field text, so none is rounded. */
    private static final DataType DECIMAL = RecordFieldType.DECIMAL.getDecimalDataType(38, 18);

    /** {@code source} is the input's name for the field, and {@code asText} says that rules write to it and it holds text. */
    private record Slot(String name, String source, int position, boolean asText) {}

    private final RecordInput input;
    private final ColumnBinder binder;
    private final RecordSchema schema;
    private final List<Slot> slots = new ArrayList<>();
    private final boolean changesNestedFields;
    private final RowChanges rowChanges;
    private final TableCells.CellNames names;

    public ConformedShape(List<OutputField> output, RecordInput input, ColumnBinder binder) {
        this.input = input;
        this.binder = binder;
        Map<Boolean, List<OutputField>> byNesting = output.stream()
                .collect(Collectors.partitioningBy(wanted ->
                        wanted.position() >= input.schema().getFieldCount() && FieldPath.isPerElement(wanted.name())));
        RecordSchema declared = input.schema();
        for (OutputField wanted : byNesting.getOrDefault(true, List.of())) {
            DataType arrived = PathSchema.of(wanted.name(), input.schema()).type();
            declared = PathSchema.declare(declared, FieldPath.of(wanted.name()).steps(), writtenType(wanted, arrived));
        }
        this.rowChanges = new RowChanges(declared);
        List<RecordField> fields = new ArrayList<>();
        for (OutputField wanted : byNesting.getOrDefault(false, List.of())) {
            RecordField field = field(wanted, declared);
            fields.add(field);
            slots.add(new Slot(
                    wanted.name(),
                    binder.fields().get(wanted.position()),
                    wanted.position(),
                    wanted.written().isPresent() && field.getDataType().getFieldType() == RecordFieldType.STRING));
        }
        this.schema =
                Schemas.extend(input.schema(), fields, Set.copyOf(input.schema().getFieldNames()));
        this.names = new TableCells.CellNames(slots.stream().map(Slot::name).toList());
        this.changesNestedFields = binder.fields().stream()
                .skip(input.schema().getFieldCount())
                .anyMatch(binder.header().nested().or(FieldPath::isPerElement));
    }

    public RecordSchema schema() {
        return schema;
    }

    /** The added and renamed fields, which a writer with a schema of its own must not lose. */
    public List<String> newFields() {
        return schema.getFieldNames().stream()
                .filter(name -> input.schema().getField(name).isEmpty())
                .toList();
    }

    public Map<String, Object> values(Record record, Row row) {
        if (record.toMap() instanceof TableCells cells && !changesNestedFields) {
            return conformed(cells, row);
        }
        Map<String, @Nullable Object> arrived = changesNestedFields
                ? new ValueOverlay(record.toMap(), rowChanges.of(binder, record, row))
                : record.toMap();
        Map<String, Object> values = HashMap.newHashMap(slots.size());
        for (Slot slot : slots) {
            Object value = row.isChanged(slot.position()) ? row.get(slot.position()) : arrived.get(slot.source());
            if (value == null && !row.isChanged(slot.position()) && !arrived.containsKey(slot.source())) {
                continue;
            }
            values.put(slot.name(), written(slot, value));
        }
        return values;
    }

    private TableCells conformed(TableCells cells, Row row) {
        @Nullable Object[] values = new Object[slots.size()];
        for (int i = 0; i < values.length; i++) {
            int position = slots.get(i).position();
            values[i] = written(
                    slots.get(i),
                    row.isChanged(position) ? row.get(position) : position < cells.size() ? cells.at(position) : null);
        }
        return new TableCells(names, values);
    }

    private static @Nullable Object written(Slot slot, @Nullable Object value) {
        return value != null && slot.asText() ? Values.text(requireNonNull(RecordValues.toEngine(value))) : value;
    }

    private RecordField field(OutputField wanted, RecordSchema declared) {
        RecordField arrived =
                wanted.position() < declared.getFieldCount() ? declared.getField(wanted.position()) : null;
        if (arrived != null && wanted.written().isEmpty()) {
            return arrived.getFieldName().equals(wanted.name())
                    ? arrived
                    : new RecordField(wanted.name(), arrived.getDataType(), arrived.isNullable());
        }
        DataType written = writtenType(wanted, arrived == null ? null : arrived.getDataType());
        // A field that a rule empties is made nullable when that happens.
        return new RecordField(
                wanted.name(),
                written,
                arrived == null
                        || arrived.isNullable()
                        || !arrived.getDataType().equals(written));
    }

    private DataType writtenType(OutputField wanted, @Nullable DataType arrived) {
        // Text stays text unless the rulebook declares otherwise, so that a value which no rule changes leaves as it
        // came.
        boolean wasText = arrived != null && arrived.getFieldType() == RecordFieldType.STRING;
        Column declared = binder.columns().get(wanted.name());
        ValueType type = declared.locale() != null
                ? ValueType.TEXT
                : declared.typeOr(wasText ? ValueType.TEXT : wanted.written().orElse(ValueType.TEXT));
        return switch (type) {
            case INTEGER -> RecordFieldType.LONG.getDataType();
            case DECIMAL -> DECIMAL;
            case BOOLEAN -> RecordFieldType.BOOLEAN.getDataType();
            default -> RecordFieldType.STRING.getDataType();
        };
    }
}
