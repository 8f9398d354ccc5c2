package org.nifidq.core.table;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A row as the file has it, with the number of its line, or of its row in a sheet.
 *
 * @param marked whether it is a record even if all its cells are blank
 * @param numeric the positions of a workbook's cells that hold a number or a date, and not text
 */
record SourceRow(long line, List<String> cells, boolean marked, Set<Integer> numeric) {
    private static final Pattern FIGURE = Pattern.compile("\\s*+[-+]?\\d[\\d.,:/ TZ+-]*+");

    boolean isEmpty() {
        return !marked && width() == 0;
    }

    boolean has(int column) {
        return column < cells.size() && !cells.get(column).isBlank();
    }

    /** Whether the cell looks like a number, a date or a time, as few names of columns do. */
    boolean hasFigure(int column) {
        return has(column) && FIGURE.matcher(cells.get(column)).matches();
    }

    /** The number of cells up to the last that holds something. */
    int width() {
        int width = cells.size();
        while (width > 0 && !has(width - 1)) {
            width--;
        }
        return width;
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.isBlank()).count();
    }
}
