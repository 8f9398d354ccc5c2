package org.nifidq.processors.record;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record's values with a few replaced, without the cost of copying the rest. */
final class ValueOverlay extends AbstractMap<String, @Nullable Object> {
    private final Map<String, ? extends @Nullable Object> base;
    private final Map<String, ? extends @Nullable Object> changes;

    ValueOverlay(Map<String, ? extends @Nullable Object> base, Map<String, ? extends @Nullable Object> changes) {
        this.base = base;
        this.changes = changes;
    }

    @Override
    public @Nullable Object get(Object name) {
        Object changed = changes.get(name);
        return changed != null || changes.containsKey(name) ? changed : base.get(name);
    }

    @Override
    public boolean containsKey(Object name) {
        return changes.containsKey(name) || base.containsKey(name);
    }

    /** A view, since the Avro and JSON writers go through it for every record. */
    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return new Entries();
            }

            @Override
            public int size() {
                return base.size()
                        + (int) changes.keySet().stream()
                                .filter(name -> !base.containsKey(name))
                                .count();
            }
        };
    }

    /** The record's own fields in their order, and then the added ones. */
    private final class Entries implements Iterator<Entry<String, @Nullable Object>> {
        private final Iterator<? extends Entry<String, ? extends @Nullable Object>> own =
                base.entrySet().iterator();
        private final Iterator<String> changed = changes.keySet().iterator();
        private @Nullable String added;

        @Override
        public boolean hasNext() {
            if (own.hasNext()) {
                return true;
            }
            while (added == null && changed.hasNext()) {
                String name = changed.next();
                added = base.containsKey(name) ? null : name;
            }
            return added != null;
        }

        @Override
        public Entry<String, @Nullable Object> next() {
            if (own.hasNext()) {
                Entry<String, ? extends @Nullable Object> field = own.next();
                String name = field.getKey();
                return new SimpleImmutableEntry<>(
                        name, changes.containsKey(name) ? changes.get(name) : field.getValue());
            }
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            String name = requireNonNull(added);
            added = null;
            return new SimpleImmutableEntry<>(name, changes.get(name));
        }
    }
}
