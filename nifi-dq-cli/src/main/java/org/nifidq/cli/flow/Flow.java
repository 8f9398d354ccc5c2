package org.nifidq.cli.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A process group under construction, with a parameter context of its own. */
public final class Flow {
    /** The distance from the top of one step to the top of the next, with room for a connection's label. */
    public static final int ROW = 240;

    record Parameter(@Nullable String value, String description, boolean sensitive) {}

    record Note(String text, int x, int y, int width, int height) {}

    final String name;
    final Map<String, FlowProcessor> steps = new LinkedHashMap<>();
    final Map<String, FlowService> services = new LinkedHashMap<>();
    final Map<String, Parameter> parameters = new LinkedHashMap<>();
    final List<Note> notes = new ArrayList<>();
    String description = "";
    boolean stateless;

    public Flow(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** The name in lower case with hyphens, such as {@code screen-and-audit}. */
    public String slug() {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    }

    public Flow describe(String text) {
        description = text;
        return this;
    }

    /** Runs the group in NiFi's Stateless engine. */
    public Flow stateless() {
        stateless = true;
        return this;
    }

    /** Adds a processor. */
    public FlowProcessor step(String stepName, ComponentType type) {
        int bottom =
                steps.values().stream().mapToInt(step -> step.y + ROW).max().orElse(0);
        return add(steps, stepName, new FlowProcessor(stepName, type).at(0, bottom));
    }

    /** Adds a processor with another's type, properties and outgoing connections. A loop leads back to the copy. */
    public FlowProcessor copy(FlowProcessor original, String stepName) {
        FlowProcessor copy = step(stepName, original.type);
        copy.properties.putAll(original.properties);
        copy.services.putAll(original.services);
        original.links.forEach(link -> copy.links.add(
                link.target().equals(original) ? new FlowProcessor.Link(link.relationships(), copy) : link));
        copy.terminated.addAll(original.terminated);
        return copy;
    }

    /** The processor that was added under this name. */
    public FlowProcessor step(String stepName) {
        return find(steps, stepName);
    }

    /** The processors, in the order in which they were added. */
    public List<FlowProcessor> steps() {
        return List.copyOf(steps.values());
    }

    /** The names of the steps in whose queues FlowFiles wait by design, as halted ones do for a steward. */
    public String[] holdingSteps() {
        return steps.values().stream()
                .filter(step -> step.holdsInput)
                .map(FlowProcessor::name)
                .toArray(String[]::new);
    }

    /** Takes a processor out, with its connections. */
    public Flow without(String stepName) {
        FlowProcessor gone = step(stepName);
        steps.remove(stepName);
        steps.values().forEach(step -> step.links.removeIf(link -> link.target().equals(gone)));
        return this;
    }

    /** Adds a controller service. */
    public FlowService service(String serviceName, ComponentType type) {
        return add(services, serviceName, new FlowService(serviceName, type));
    }

    /** The controller service that was added under this name. */
    public FlowService service(String serviceName) {
        return find(services, serviceName);
    }

    /** The controller service of this name. The first call adds it, with these properties. */
    public FlowService sharedService(String serviceName, ComponentType type, Map<String, String> properties) {
        if (!services.containsKey(serviceName)) {
            new TreeMap<>(properties).forEach(service(serviceName, type)::set);
        }
        return service(serviceName);
    }

    /** Declares a parameter, and returns the reference to use as a property's value. Null leaves the property unset. */
    public String parameter(String parameter, @Nullable String value, String help) {
        parameters.put(parameter, new Parameter(value, help, false));
        return "#{" + parameter + "}";
    }

    /**
     * A user's text as the value of a property that takes Expression Language. NiFi's own escapes are not used: they lose
     * whatever stands before an escaped reference to a parameter.
     */
    public static String literal(String text) {
        return text.contains("{") ? "${literal('" + URLEncoder.encode(text, UTF_8) + "'):urlDecode()}" : text;
    }

    /** Declares a sensitive parameter without a value, and returns the reference to it. */
    public String secret(String parameter, String help) {
        parameters.put(parameter, new Parameter(null, help, true));
        return "#{" + parameter + "}";
    }

    public boolean hasParameter(String parameter) {
        return parameters.containsKey(parameter);
    }

    public @Nullable String valueOf(String parameter) {
        return find(parameters, parameter).value();
    }

    /** Gives a declared parameter another value. */
    public Flow with(String parameter, @Nullable Object value) {
        Parameter declared = find(parameters, parameter);
        parameters.put(
                parameter,
                new Parameter(value == null ? null : value.toString(), declared.description(), declared.sensitive()));
        return this;
    }

    /** Adds a label to the canvas. NiFi wraps its text, and draws it behind any step. */
    public Flow note(String text, int x, int y, int width, int height) {
        // NiFi draws nothing of a line that starts with a space.
        notes.add(new Note(text.replaceAll("(?m)^ +", ""), x, y, width, height));
        return this;
    }

    private <V> V add(Map<String, V> parts, String key, V part) {
        if (parts.putIfAbsent(key, part) != null) {
            throw new IllegalArgumentException("The flow [" + name + "] already has [" + key + "]");
        }
        return part;
    }

    private <V> V find(Map<String, V> parts, String key) {
        V part = parts.get(key);
        if (part == null) {
            throw new IllegalArgumentException("The flow [" + name + "] has no [" + key + "], only " + parts.keySet());
        }
        return part;
    }
}
