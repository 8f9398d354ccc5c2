/** Turns scored pairs into entities. */
@NullMarked
package org.nifidq.core.match.cluster;

import org.jspecify.annotations.NullMarked;
