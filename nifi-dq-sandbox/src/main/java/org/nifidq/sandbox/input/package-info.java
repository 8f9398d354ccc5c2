/** Users' files as they really save them, made ready for NiFi's readers. */
@NullMarked
package org.nifidq.sandbox.input;

import org.jspecify.annotations.NullMarked;
