package org.nifidq.core.model.value;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A column resolved to its position in a load and to the type that a rule reads it as. {@link #raw}, {@link #text} and
 * {@link #value} give its values for testing. The methods that return a {@link Message} give them for showing, and mask
 * them.
 */
public final class BoundColumn {
    /** What stands in for a sensitive value. */
    public static final String MASK = Message.MASK.toString();

    private static final Object UNREADABLE = new Object();

    private final Column column;
    private final Columns columns;
    private final ValueType type;
    private final ValueReader reader;
    private final int position;
    private final int slot;

    BoundColumn(Column column, Columns columns, ValueType type, ValueReader reader, int position, int slot) {
        this.column = column;
        this.columns = columns;
        this.type = type;
        this.reader = reader;
        this.position = position;
        this.slot = slot;
    }

    /** The name that the rulebook uses. */
    public String name() {
        return column.name();
    }

    public ValueType type() {
        return type;
    }

    public boolean sensitive() {
        return column.sensitive();
    }

    /** This column as if it were sensitive, for a violation that must not show its value. */
    public BoundColumn masked() {
        return new BoundColumn(column.asSensitive(), columns, type, reader, position, slot);
    }

    public int position() {
        return position;
    }

    public ValueReader reader() {
        return reader;
    }

    public @Nullable Object raw(Row row) {
        return row.get(position);
    }

    public boolean isMissing(Row row) {
        return isMissingValue(row.get(position));
    }

    private boolean isMissingValue(@Nullable Object raw) {
        return columns.isMissing(raw)
                && !(column.keepBlank()
                        && type == ValueType.TEXT
                        && raw instanceof String text
                        && Values.isBlank(text));
    }

    /** The value as the source wrote it; null when it is missing. */
    public @Nullable String text(Row row) {
        Object raw = row.get(position);
        return raw == null || isMissingValue(raw) ? null : Values.text(raw);
    }

    /** The typed value; null when it is missing or cannot be read as the type. */
    public @Nullable Object value(Row row) {
        @Nullable Object[] typed = row.typed();
        Object value = typed[slot];
        if (value == null) {
            value = row.readShared(this);
            typed[slot] = value;
        }
        return value == UNREADABLE ? null : value;
    }

    /** What a row keeps as the typed value. */
    Object read(Row row) {
        Object raw = row.get(position);
        Object read = raw == null || isMissingValue(raw) ? null : reader.read(raw);
        return read == null ? UNREADABLE : read;
    }

    /** Where a row keeps this column's typed value. */
    int slot() {
        return slot;
    }

    /** The name, for a message. */
    public Message label() {
        return Message.setting(name());
    }

    /** Such as "city is 'Oslo'". */
    public Message describe(Row row) {
        return Message.of("{} is {}", Message.setting(row.locate(name())), show(row));
    }

    /** The same for a value of this column that is not the row's. */
    public Message describe(@Nullable String text) {
        return Message.of("{} is {}", label(), show(text));
    }

    /** A value of this column in quotes, or the word "missing". It is masked if the column is sensitive. */
    public Message show(@Nullable String text) {
        return text == null ? Message.of("missing") : mask(Values.quote(text));
    }

    public Message show(Row row) {
        return show(text(row));
    }

    /** A value of this column, or one worked out from it, without quotes. It is masked if the column is sensitive. */
    public Message mask(Object value) {
        return column.mask(value);
    }

    /** A remark that gives away something of this column's values. It is left out if the column is sensitive. */
    public Message remark(Supplier<String> text) {
        return sensitive() ? Message.EMPTY : Message.reveal(text.get());
    }

    /** The value as the source wrote it, for an event's detail. A marker for a missing value is not masked. */
    public @Nullable Message observed(Row row) {
        Object raw = row.get(position);
        return raw == null ? null : isMissingValue(raw) ? Message.reveal(raw) : mask(raw);
    }
}
