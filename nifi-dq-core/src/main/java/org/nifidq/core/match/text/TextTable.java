package org.nifidq.core.match.text;

import java.util.List;
import org.nifidq.core.value.Names;

/** Records in normal form, column by column. */
public record TextTable(int records, List<TextColumn> columns) {
    public List<String> names() {
        return columns.stream().map(TextColumn::name).toList();
    }

    /** The named column, which has no values if the table lacks it. */
    public TextColumn column(String name) {
        return Names.find(name, names()).stream()
                .findFirst()
                .map(columns::get)
                .orElseGet(() -> new TextColumn(name, records, record -> ""));
    }

    public List<TextColumn> columns(List<String> names) {
        return names.stream().map(this::column).toList();
    }
}
