/** Checks of one value at a time. */
@NullMarked
package org.nifidq.core.screen.column;

import org.jspecify.annotations.NullMarked;
