/** NiFi records as the engine's rows, and back. */
@NullMarked
package org.nifidq.processors.record;

import org.jspecify.annotations.NullMarked;
