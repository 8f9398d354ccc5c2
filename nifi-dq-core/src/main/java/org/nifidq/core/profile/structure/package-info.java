/** Finds what holds between the columns of one table. Samples only propose or refute: what is reported was counted on every row. */
@NullMarked
package org.nifidq.core.profile.structure;

import org.jspecify.annotations.NullMarked;
