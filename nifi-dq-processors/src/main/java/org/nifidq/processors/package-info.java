/** The processors. Each only connects FlowFiles to one part of the engine. */
@NullMarked
package org.nifidq.processors;

import org.jspecify.annotations.NullMarked;
