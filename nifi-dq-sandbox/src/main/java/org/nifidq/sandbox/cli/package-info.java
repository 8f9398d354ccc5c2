/** The commands of {@code ./dq}. */
@NullMarked
package org.nifidq.sandbox.cli;

import org.jspecify.annotations.NullMarked;
