/** The profile as users get it in JSON. Names are public, and sensitive values are already masked. */
@NullMarked
package org.nifidq.core.profile.model;

import org.jspecify.annotations.NullMarked;
