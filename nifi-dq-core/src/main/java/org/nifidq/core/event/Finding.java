package org.nifidq.core.event;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failure that is not one record's: of the table, or of a group. {@code subject} is the group's key, or a key that the load lacks.
 * Neither it nor the message may hold a sensitive value.
 */
public record Finding(
        ErrorEvent.Grain grain,
        @Nullable String subject,
        String message,
        Suffix suffix,
        long occurrences,
        List<ErrorEvent.Detail> details) {
    /** A finding that counts against every record of the batch. */
    public static Finding table(String message) {
        return new Finding(ErrorEvent.Grain.TABLE, null, message, Suffix.NONE, 1, List.of());
    }

    /** A finding that reaches the audit dimension only through the records that the rule also flags. */
    public static Finding group(String subject, String message) {
        return new Finding(ErrorEvent.Grain.GROUP, subject, message, Suffix.NONE, 1, List.of());
    }

    public Finding with(Suffix direction) {
        return new Finding(grain, subject, message, direction, occurrences, details);
    }

    public Finding with(List<ErrorEvent.Detail> columns) {
        return new Finding(grain, subject, message, suffix, occurrences, columns);
    }

    /** Names the columns involved, which have no one value. */
    public Finding about(List<String> columns) {
        return with(columns.stream()
                .map(column -> ErrorEvent.Detail.of(column, null))
                .toList());
    }

    public Finding times(long count) {
        return new Finding(grain, subject, message, suffix, count, details);
    }
}
