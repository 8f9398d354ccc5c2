package org.nifidq.core.table;

import static org.nifidq.core.model.value.Message.ordinal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.value.BadInputException;

/** The rows of one sheet, with each cell as text. */
final class SheetRows implements RowSource {
    private static final int MAX_COLUMNS = 16_384;
    private static final int MAX_ROW_CHARS = 16 << 20;
    private static final int LETTERS = 26;
    private static final Set<String> NUMERIC_TYPES = Set.of("", "n", "d");

    private final Workbook workbook;
    private final WorkbookPart part;
    private final int number;
    private final int sheets;
    private long line;

    /** The sheet has this number, from 1, among so many. */
    SheetRows(Workbook workbook, WorkbookPart part, int number, int sheets) {
        this.workbook = workbook;
        this.part = part;
        this.number = number;
        this.sheets = sheets;
    }

    /** Rows for choosing a sheet, where a formula without a result does no harm. */
    static SheetRows preview(Workbook workbook, WorkbookPart part) {
        return new SheetRows(workbook, part, 0, 0);
    }

    @Override
    public @Nullable SourceRow next() {
        try {
            while (part.next()) {
                if (part.name().equals("row")) {
                    return row();
                }
            }
            return null;
        } catch (NumberFormatException e) {
            throw WorkbookPart.damaged();
        }
    }

    @Override
    public boolean endsWithin(SourceRow row) {
        return false;
    }

    @Override
    public List<String> remarks() {
        return sheets > 1 ? List.of("read sheet " + number + " of " + sheets) : List.of();
    }

    @Override
    public void close() throws IOException {
        try (workbook) {
            part.close();
        }
    }

    private SourceRow row() {
        String stated = part.attribute("r");
        line = stated.isEmpty() ? line + 1 : Long.parseLong(stated);
        List<String> cells = new ArrayList<>();
        Set<Integer> numeric = new HashSet<>();
        int column = -1;
        long chars = 0;
        while (part.nextIn("row")) {
            if (part.name().equals("c")) {
                column = column(part.attribute("r"), column + 1);
                String type = part.attribute("t");
                if (NUMERIC_TYPES.contains(type)) {
                    numeric.add(column);
                }
                String text = cell(column, type);
                chars += text.length();
                if (column < cells.size() || chars > MAX_ROW_CHARS) {
                    throw WorkbookPart.damaged();
                }
                if (!text.isEmpty()) {
                    while (cells.size() < column) {
                        cells.add("");
                    }
                    cells.add(text);
                }
            }
        }
        return new SourceRow(line, cells, false, numeric);
    }

    private String cell(int column, String type) {
        String style = part.attribute("s");
        String stored = null;
        boolean formula = false;
        while (part.nextIn("c")) {
            switch (part.name()) {
                case "v" -> stored = part.text();
                case "is" -> stored = part.richText();
                default -> formula |= part.name().equals("f");
            }
        }
        if (stored == null || stored.isEmpty()) {
            if (formula && number > 0 && (stored == null || !type.equals("str"))) {
                throw new BadInputException(
                        "The formula in row {}, column {} has no stored result. Open the workbook in a spreadsheet program and save it.",
                        ordinal(line),
                        ordinal(column + 1L));
            }
            return "";
        }
        return switch (type) {
            case "s" -> workbook.sharedText(Integer.parseInt(stored.strip()));
            case "b" -> stored.equals("1") || stored.equals("true") ? "TRUE" : "FALSE";
            case "", "n" -> workbook.numberText(stored, style.isEmpty() ? 0 : Integer.parseInt(style));
            default -> stored;
        };
    }

    /** The position of a reference such as {@code AB12}. A cell without one follows the last. */
    private static int column(String reference, int next) {
        int column = 0;
        for (int i = 0; i < reference.length() && reference.charAt(i) >= 'A' && column <= MAX_COLUMNS; i++) {
            column = column * LETTERS + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
        }
        column = column == 0 ? next : column - 1;
        if (column >= MAX_COLUMNS) {
            throw WorkbookPart.damaged();
        }
        return column;
    }
}
