package org.nifidq.sandbox.flow;

/** A controller service in a {@link Flow}. */
public final class Service extends Component<Service> {
    Service(String name, Type type) {
        super(name, type);
    }

    @Override
    Service self() {
        return this;
    }
}
