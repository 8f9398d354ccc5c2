package org.nifidq.api.table;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.table.TableChunk;

/** One record's values by position, behind the map that NiFi's records have. It cannot be changed. */
public final class TableCells extends AbstractMap<String, @Nullable Object> {
    /** The names that all records of a table share. */
    public static final class CellNames {
        private final List<String> names;
        private final Map<String, Integer> positions = new HashMap<>();

        public CellNames(List<String> names) {
            this.names = List.copyOf(names);
            IntStream.range(0, names.size()).forEach(position -> positions.put(names.get(position), position));
        }

        List<String> names() {
            return names;
        }

        /** -1 for a name that it lacks. */
        public int positionOf(Object name) {
            return name instanceof String text ? positions.getOrDefault(text, -1) : -1;
        }
    }

    private static final @Nullable Object[] NO_VALUES = {};

    private final CellNames names;
    private final @Nullable Object[] values;
    private final @Nullable TableChunk chunk;
    private final int row;

    public TableCells(CellNames names, @Nullable Object[] values) {
        this(names, values, null, 0);
    }

    /** A row of a chunk, whose values become strings only when they are asked for. */
    TableCells(CellNames names, TableChunk chunk, int row) {
        this(names, NO_VALUES, chunk, row);
    }

    private TableCells(CellNames names, @Nullable Object[] values, @Nullable TableChunk chunk, int row) {
        this.names = names;
        this.values = values;
        this.chunk = chunk;
        this.row = row;
    }

    public @Nullable Object at(int position) {
        return chunk == null ? values[position] : chunk.cell(row, position);
    }

    @Override
    public @Nullable Object get(Object name) {
        int position = names.positionOf(name);
        return position < 0 ? null : at(position);
    }

    @Override
    public boolean containsKey(Object name) {
        return names.positionOf(name) >= 0;
    }

    @Override
    public int size() {
        return names.names.size();
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return IntStream.range(0, names.names.size())
                        .<Entry<String, @Nullable Object>>mapToObj(
                                position -> new SimpleImmutableEntry<>(names.names.get(position), at(position)))
                        .iterator();
            }

            @Override
            public int size() {
                return names.names.size();
            }
        };
    }

    CellNames names() {
        return names;
    }

    @Nullable
    TableChunk chunk() {
        return chunk;
    }

    int row() {
        return row;
    }
}
