/** Generated data for the demo and the canvas. */
@NullMarked
package org.nifidq.sandbox.sample;

import org.jspecify.annotations.NullMarked;
