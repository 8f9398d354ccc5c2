/** Writes a profile for people and for other tools: a page, a rulebook and DDL. */
@NullMarked
package org.nifidq.core.profile.output;

import org.jspecify.annotations.NullMarked;
