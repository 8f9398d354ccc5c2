package org.nifidq.processors.record;

import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record's values under names that all records of a load share, without the cost of a hash table for each. */
final class ArrayValues extends AbstractMap<String, Object> {
    private final Map<String, Integer> places;
    private final @Nullable Object[] values;

    ArrayValues(Map<String, Integer> places, @Nullable Object[] values) {
        this.places = places;
        this.values = values;
    }

    @Override
    public @Nullable Object get(Object name) {
        Integer place = places.get(name);
        return place == null ? null : values[place];
    }

    @Override
    public boolean containsKey(Object name) {
        return places.containsKey(name);
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        Map<String, Object> all = new LinkedHashMap<>();
        places.forEach((name, place) -> all.put(name, values[place]));
        return all.entrySet();
    }
}
