package org.nifidq.core.model.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record: its values by the positions of a {@link ColumnBinder}. Several threads may read it at once, while none changes it.
 *
 * <p>An element of an array is a row too. It has the record's values, with its own in place of the array's {@link Elements}.
 */
public final class Row {
    /** Where an element lies: in which array of which row. */
    private record Place(Row parent, String array, int index) {}

    private final long number;
    private final @Nullable Place place;
    private final @Nullable Object[] values;
    private final @Nullable Object[] typed;
    private @Nullable RowChunk chunk;
    private int index;
    private @Nullable BitSet changed;
    private boolean empty;

    Row(long number, @Nullable Object[] values, int typedSlots) {
        this(number, values, typedSlots, null);
    }

    private Row(long number, @Nullable Object[] values, int typedSlots, @Nullable Place place) {
        this.number = number;
        this.place = place;
        this.values = values;
        this.typed = new Object[typedSlots];
    }

    /** The record's place in its FlowFile, from 1. */
    public long number() {
        return number;
    }

    public @Nullable Object get(int position) {
        Object value = values[position];
        if (value == null && chunk != null && !isChanged(position)) {
            value = chunk.text(index, position);
            values[position] = value;
        }
        return value;
    }

    /** Replaces a value, for later rules and for the output. Null in place of an array's values empties each of them. */
    public void set(int position, @Nullable Object value) {
        values[position] = value == null && values[position] instanceof Elements all ? all.emptied() : value;
        if (place != null && place.parent.values[position] instanceof Elements siblings) {
            siblings.set(place.index, values[position]);
            place.parent.set(position, siblings);
        }
        Arrays.fill(typed, null);
        if (chunk != null) {
            chunk.dropCode(index, position);
        }

        if (changed == null) {
            changed = new BitSet();
        }
        changed.set(position);
    }

    /** A copy that can be changed apart from this row, and that does not keep its chunk in the heap. */
    public Row copy() {
        Row copy = new Row(number, copyOfValues(), typed.length);
        for (int position = 0; position < values.length; position++) {
            if (values[position] instanceof Elements elements) {
                copy.values[position] = elements.copy();
            }
        }
        copy.empty = empty;
        return copy;
    }

    /** A copy with one other value, for trying a change before making it. */
    public Row with(int position, @Nullable Object value) {
        Row copy = new Row(number, copyOfValues(), typed.length, place);
        copy.values[position] = value;
        return copy;
    }

    /** A row for each element within this row in which the column has a value of its own, through all levels of arrays. */
    public List<Row> elements(BoundColumn column) {
        List<Row> found = new ArrayList<>();
        if (values[column.position()] instanceof Elements) {
            addElements(column.position(), found);
        }
        return found;
    }

    /** The nearest row, this one or one around it, that holds the whole of the column's innermost array. */
    public Row around(BoundColumn column) {
        return place == null || (values[column.position()] instanceof Elements && isWithin(column.name(), place))
                ? this
                : place.parent.around(column);
    }

    public boolean isElement() {
        return place != null;
    }

    /** The row of the whole record. */
    public Row record() {
        return place == null ? this : place.parent.record();
    }

    /** A column's name with this element's indexes in place of {@code [*]}, such as {@code /lines[2]/qty}. */
    public String locate(String column) {
        if (place == null) {
            return column;
        }
        int end = place.array.length();
        return place.parent.locate(
                isWithin(column, place)
                        ? column.substring(0, end - FieldPath.EACH.length()) + "[" + place.index + "]"
                                + column.substring(end)
                        : column);
    }

    /** Whether the source left every field of a record with several empty, as spreadsheets save a blank row. */
    public boolean isEmpty() {
        return empty;
    }

    /** Notes that {@link #isEmpty} holds. Only the reader can tell, since a row carries just the values that rules read. */
    public void markEmpty() {
        empty = true;
    }

    public boolean isChanged() {
        return changed != null;
    }

    public boolean isChanged(int position) {
        return changed != null && changed.get(position);
    }

    /** Each value is parsed once, however many rules read it. Typed values are immutable, so threads may race to fill a slot. */
    @Nullable
    Object[] typed() {
        return typed;
    }

    /** Makes this a row of a chunk, which has the values that the row still lacks. */
    void join(RowChunk own, int indexThere) {
        chunk = own;
        index = indexThere;
    }

    /** A column's typed value, which is read only once for all the load's rows that have the same text. */
    Object readShared(BoundColumn column) {
        CodedValues coded = chunk == null ? null : chunk.column(column.position());
        return coded == null ? column.read(this) : coded.typed(column, this, index);
    }

    private @Nullable Object[] copyOfValues() {
        @Nullable Object[] copy = new Object[values.length];
        Arrays.setAll(copy, this::get);
        return copy;
    }

    private static boolean isWithin(String column, Place place) {
        return column.regionMatches(true, 0, place.array, 0, place.array.length());
    }

    private void addElements(int position, List<Row> found) {
        if (!(values[position] instanceof Elements elements)) {
            found.add(this);
            return;
        }
        for (int index = 0; index < elements.size(); index++) {
            @Nullable Object[] own = copyOfValues();
            for (int i = 0; i < own.length; i++) {
                if (own[i] instanceof Elements other && other.array().equals(elements.array())) {
                    own[i] = other.get(index);
                }
            }
            new Row(number, own, typed.length, new Place(this, elements.array(), index)).addElements(position, found);
        }
    }
}
