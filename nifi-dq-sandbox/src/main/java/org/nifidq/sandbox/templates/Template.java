package org.nifidq.sandbox.templates;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.nifidq.sandbox.flow.Flow;
import org.nifidq.sandbox.flow.FlowDefinition;
import org.nifidq.sandbox.support.Checkout;
import org.nifidq.sandbox.support.Plugins;

/** A flow for users to import. Each public implementation in this package has a file in {@code templates/}. */
public interface Template {
    Flow flow();

    /** Adds to the folder that {@code ./dq up} gives the template whatever it needs beside its rulebook and {@code in}. */
    default void prepare(Path folder) {}

    static List<Template> all() {
        return Plugins.all(Template.class);
    }

    /** The flow's name in lower case with hyphens, such as {@code screen-and-audit}. */
    default String slug() {
        return flow().name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    }

    default Path file() {
        return Checkout.resolve("templates/" + slug() + ".json");
    }

    default String definition() {
        return FlowDefinition.template(flow());
    }
}
