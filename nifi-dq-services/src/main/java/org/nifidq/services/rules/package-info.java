/** Loads the rulebook and its references, and keeps the last good version of each in force. */
@NullMarked
package org.nifidq.services.rules;

import org.jspecify.annotations.NullMarked;
