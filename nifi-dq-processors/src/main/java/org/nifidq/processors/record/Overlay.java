package org.nifidq.processors.record;

import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record's values with a few replaced, without the cost of copying the rest. */
final class Overlay extends AbstractMap<String, @Nullable Object> {
    private final Map<String, ? extends @Nullable Object> base;
    private final Map<String, ? extends @Nullable Object> changes;

    Overlay(Map<String, ? extends @Nullable Object> base, Map<String, ? extends @Nullable Object> changes) {
        this.base = base;
        this.changes = changes;
    }

    @Override
    public @Nullable Object get(Object name) {
        return changes.containsKey(name) ? changes.get(name) : base.get(name);
    }

    @Override
    public boolean containsKey(Object name) {
        return changes.containsKey(name) || base.containsKey(name);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(base);
        all.putAll(changes);
        return all.entrySet();
    }
}
