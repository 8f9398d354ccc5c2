/** Measures one column. A sample proposes how to read it, and each distinct value is then examined once. */
@NullMarked
package org.nifidq.core.profile.column;

import org.jspecify.annotations.NullMarked;
