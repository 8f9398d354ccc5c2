/** What processors ask of the data quality service. */
@NullMarked
package org.nifidq.api;

import org.jspecify.annotations.NullMarked;
