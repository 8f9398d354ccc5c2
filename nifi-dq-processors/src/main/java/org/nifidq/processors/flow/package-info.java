/** The life of a FlowFile at any nifi-dq processor: identify it, read it, commit what was found, route it. */
@NullMarked
package org.nifidq.processors.flow;

import org.jspecify.annotations.NullMarked;
