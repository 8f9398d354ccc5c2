package org.nifidq.core.survive;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.nifidq.core.value.Keys;

/**
 * A source record as it competes for a place in a golden record.
 *
 * @param values by column, without the missing ones; dates are in ISO 8601 and numbers plain
 * @param asOf the day from which the source held these values
 */
public record Candidate(String source, String key, Map<String, String> values, List<String> flags, LocalDate asOf) {
    /** The source and the key, such as {@code crm|17}. The key's own parts are already joined in that way. */
    public String id() {
        return Keys.join(List.of(source)) + "|" + key;
    }
}
