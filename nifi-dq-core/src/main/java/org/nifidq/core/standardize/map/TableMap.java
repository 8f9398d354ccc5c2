package org.nifidq.core.standardize.map;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One load's use of a {@link MapTable}. */
final class TableMap implements ValueMap {
    private final MapTable table;
    private final boolean closest;
    private final Answers<Mapping> misses = new Answers<>();
    private String lastSource = "";
    private @Nullable Map<String, Mapping.Found> own;

    TableMap(MapTable table, boolean closest) {
        this.table = table;
        this.closest = closest;
    }

    @Override
    public Mapping find(String source, String value) {
        Mapping found = table.listed(entriesOf(source), value);
        found = found == null ? table.conformedAs(value) : found;
        return found != null
                ? found
                : misses.get(List.of(source, value), () -> {
                    Optional<String> near = closest ? table.closest(own, value) : Optional.empty();
                    return near.<Mapping>map(Mapping.NearMiss::new)
                            .orElseGet(() -> new Mapping.Unmapped(table.whyUnmapped(source)));
                });
    }

    @Override
    public boolean lists(String source, String value) {
        return table.listed(entriesOf(source), value) != null;
    }

    @Override
    public Set<String> conformed() {
        return table.conformed();
    }

    private @Nullable Map<String, Mapping.Found> entriesOf(String source) {
        if (!source.equals(lastSource)) {
            lastSource = source;
            own = table.of(source);
        }
        return own;
    }
}
