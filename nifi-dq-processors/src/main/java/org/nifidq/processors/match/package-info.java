/** What the processors that match, survive and maintain a library share. */
@NullMarked
package org.nifidq.processors.match;

import org.jspecify.annotations.NullMarked;
