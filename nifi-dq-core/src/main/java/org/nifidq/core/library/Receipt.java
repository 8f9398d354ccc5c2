package org.nifidq.core.library;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a run has to deliver. It is committed with the revision, so a run that is repeated after a crash delivers it again.
 *
 * @param changes by surrogate key
 */
public record Receipt(Map<Long, Change> changes, List<Doubt> doubts, List<Notice> notices) {
    public static final Receipt EMPTY = new Receipt(Map.of(), List.of(), List.of());

    /** With the changes and doubts of a receipt that was never delivered. */
    public Receipt after(Receipt undelivered) {
        Map<Long, Change> all = new HashMap<>(undelivered.changes);
        all.putAll(changes);
        return new Receipt(
                all,
                Stream.concat(undelivered.doubts.stream(), doubts.stream())
                        .distinct()
                        .toList(),
                notices);
    }
}
