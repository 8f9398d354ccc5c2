package org.nifidq.core.screen;

import org.nifidq.core.spill.Spill;

/** An inspection whose memory of the load moves to disk as it grows. */
public abstract class SpillingInspection implements Inspection {
    protected final Spill spill = new Spill();

    @Override
    public final void close() {
        spill.close();
    }
}
