/** Turns measurements into findings and suggested rules. A rule fails today only what a finding shows. */
@NullMarked
package org.nifidq.core.profile.advice;

import org.jspecify.annotations.NullMarked;
