package org.nifidq.core.value;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.settings.Section;

/** A dataset's declared columns, and the texts that stand for a missing value in any of them. */
public record Columns(List<Column> declared, Set<String> missing) {
    public static final Columns NONE = new Columns(List.of(), Set.of());

    /** Reads {@code columns} and {@code missing} from a dataset. */
    public static Columns parse(Section dataset) {
        return new Columns(
                dataset.section("columns").entries().values().stream()
                        .map(Column::parse)
                        .toList(),
                dataset.texts("missing").stream().map(String::strip).collect(Collectors.toUnmodifiableSet()));
    }

    /** The declaration of a column, or a default one. It is also sensitive if it lies inside a sensitive field, or holds one. */
    public Column get(String name) {
        List<Integer> found =
                Names.find(name, declared.stream().map(Column::name).toList());
        Column column = found.isEmpty() ? Column.undeclared(name) : declared.get(found.getFirst());
        boolean exposes = declared.stream()
                .anyMatch(other -> other.sensitive() && (holds(other.name(), name) || holds(name, other.name())));
        return exposes
                ? new Column(column.name(), column.type(), column.formats(), column.locale(), true, column.optional())
                : column;
    }

    private static boolean holds(String field, String path) {
        if (!path.startsWith("/")) {
            return false;
        }
        String parent = field.startsWith("/") ? field : "/" + field;
        return path.equals(parent) || path.startsWith(parent + "/") || path.startsWith(parent + "[");
    }

    public boolean anySensitive() {
        return declared.stream().anyMatch(Column::sensitive);
    }

    public boolean isMissing(@Nullable Object raw) {
        if (raw instanceof String text) {
            return Values.isBlank(text) || (!missing.isEmpty() && missing.contains(text.strip()));
        }
        return raw == null || (raw instanceof Number && !missing.isEmpty() && missing.contains(Values.text(raw)));
    }
}
