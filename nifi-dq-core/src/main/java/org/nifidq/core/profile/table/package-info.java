/** A load, read once into a temporary file, with each column as a dictionary and one code per row. */
@NullMarked
package org.nifidq.core.profile.table;

import org.jspecify.annotations.NullMarked;
