/** What CheckRowCountReasonability does without input. */
@NullMarked
package org.nifidq.processors.reasonability;

import org.jspecify.annotations.NullMarked;
