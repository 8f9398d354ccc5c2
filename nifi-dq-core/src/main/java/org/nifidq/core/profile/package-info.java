/** Profiles a load: what its columns hold, what holds between them, what looks wrong, and which rules would say so. */
@NullMarked
package org.nifidq.core.profile;

import org.jspecify.annotations.NullMarked;
