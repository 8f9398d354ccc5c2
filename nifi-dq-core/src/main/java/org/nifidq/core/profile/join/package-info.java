/** Finds joins between the profiled table and others, which it knows by hashes of their values. */
@NullMarked
package org.nifidq.core.profile.join;

import org.jspecify.annotations.NullMarked;
