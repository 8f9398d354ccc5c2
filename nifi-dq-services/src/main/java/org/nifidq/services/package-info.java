/** The controller service. */
@NullMarked
package org.nifidq.services;

import org.jspecify.annotations.NullMarked;
