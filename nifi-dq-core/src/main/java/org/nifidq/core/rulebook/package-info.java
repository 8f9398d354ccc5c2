/** The steward's YAML as immutable data: sources, references, and datasets with their rules. */
@NullMarked
package org.nifidq.core.rulebook;

import org.jspecify.annotations.NullMarked;
