package org.nifidq.core.integrate;

import java.util.Optional;

/** A load that has been matched and survived. */
public interface Integration {
    Placement placement(long recordNumber);

    Sheet golden();

    Sheet review();

    MatchTotals totals();

    /** The model that was used, as YAML to pin under {@code match}, without the values of sensitive columns. */
    Optional<String> model();
}
