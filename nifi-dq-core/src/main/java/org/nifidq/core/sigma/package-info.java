/** The arithmetic of Six Sigma. */
@NullMarked
package org.nifidq.core.sigma;

import org.jspecify.annotations.NullMarked;
