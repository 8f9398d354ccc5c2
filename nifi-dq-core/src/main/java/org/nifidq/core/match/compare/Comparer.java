package org.nifidq.core.match.compare;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.match.text.TextColumn;
import org.nifidq.core.match.text.TextTable;
import org.nifidq.core.match.work.Work;

/** Grades any two records of a table on every field. Thread-safe. */
public final class Comparer {
    private static final int DIFFERENT = Grades.of(Level.DIFFERENT);
    private static final int MOVED = Grades.of(Level.MOVED);
    private static final int FAINT = Grades.of(Level.COSINE_20, 0);

    private final List<Field> fields;
    private final Comparison[][] comparisons;
    private final boolean[] movable;
    /** Record by record, so that one record's terms lie together. */
    private final @Nullable Term[] terms;

    private final long[] movableWords;

    public Comparer(List<Field> fields, TextTable table, Work work) {
        this.fields = fields;
        comparisons = fields.stream()
                .map(field -> field.comparisons().stream().sorted().toArray(Comparison[]::new))
                .toArray(Comparison[][]::new);
        movable = new boolean[fields.size()];
        terms = new Term[table.records() * fields.size()];
        movableWords = new long[table.records()];
        for (int f = 0; f < fields.size(); f++) {
            prepare(f, table, work);
        }
    }

    public List<Field> fields() {
        return fields;
    }

    /** Writes each field's grade, from the offset on. */
    public void grade(int left, int right, short[] grades, int offset) {
        int first = Math.min(left, right);
        int second = Math.max(left, right);
        for (int f = 0; f < comparisons.length; f++) {
            Term a = term(first, f);
            Term b = term(second, f);
            int grade = a == null || b == null ? Grades.MISSING : compare(f, a, b);
            if (movable[f] && (grade == Grades.MISSING || grade >= FAINT)) {
                grade = lookElsewhere(f, first, second, grade);
            }
            grades[offset + f] = (short) grade;
        }
    }

    private int compare(int field, Term a, Term b) {
        if (a.hash == b.hash) {
            return Grades.of(Level.EXACT, Grades.NEUTRAL + a.rarity);
        }
        for (Comparison comparison : comparisons[field]) {
            int grade = comparison.grade(a, b);
            if (grade != DIFFERENT) {
                return grade;
            }
        }
        return DIFFERENT;
    }

    /** One value that stands in two columns is a single coincidence: one column takes the credit, the other abstains. */
    private int lookElsewhere(int field, int first, int second, int grade) {
        if (holder(field, first, second) != null) {
            return MOVED;
        }
        Term holder = holder(field, second, first);
        if (holder == null) {
            return grade;
        }
        return holder.words.length == requireNonNull(term(second, field)).words.length ? Grades.MISSING : MOVED;
    }

    /** The other record's term, in another field, that holds every word of this record's value. */
    private @Nullable Term holder(int field, int record, int other) {
        Term value = term(record, field);
        if (value == null || (value.wordBits & ~movableWords[other]) != 0 || value.compact.length() < 3) {
            return null;
        }
        for (int f = 0; f < movable.length; f++) {
            Term theirs = term(other, f);
            if (f != field && movable[f] && theirs != null && value.isWithin(theirs)) {
                Term own = term(record, f);
                if (own == null || !value.isWithin(own)) {
                    return theirs;
                }
            }
        }
        return null;
    }

    private @Nullable Term term(int record, int field) {
        return terms[record * comparisons.length + field];
    }

    private void prepare(int f, TextTable table, Work work) {
        Field field = fields.get(f);
        movable[f] = field.movable();
        TextColumn column = table.column(field.name()).without(table.columns(field.without()));
        Term[] distinct = new Term[column.distinct()];
        work.forEach(distinct.length, id -> distinct[id] = new Term(column.value(id), field));
        for (int record = 0; record < table.records(); record++) {
            if (column.id(record) != TextColumn.MISSING) {
                Term term = distinct[column.id(record)];
                terms[record * fields.size() + f] = term;
                movableWords[record] |= field.movable() ? term.wordBits : 0;
            }
        }
    }
}
