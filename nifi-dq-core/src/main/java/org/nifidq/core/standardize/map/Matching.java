package org.nifidq.core.standardize.map;

import org.nifidq.core.standardize.text.Texts;
import org.nifidq.core.value.Values;

/** How closely a value must match a map's entry. */
record Matching(boolean ignoreCase, boolean ignoreSpaces) {
    /** Text that is equal for values that match. */
    String key(String text) {
        String spaced = ignoreSpaces ? Texts.collapseSpaces(text).replace(" ", "") : text;
        return ignoreCase ? Values.foldCase(spaced) : Values.normalize(spaced);
    }
}
