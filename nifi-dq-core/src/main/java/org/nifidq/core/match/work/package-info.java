/** Threads, progress and cancellation for long work. */
@NullMarked
package org.nifidq.core.match.work;

import org.jspecify.annotations.NullMarked;
