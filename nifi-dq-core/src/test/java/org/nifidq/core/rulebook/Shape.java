package org.nifidq.core.rulebook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the parser allows at one place of a rulebook. It is learned by putting a wrong word there and reading the advice. */
final class Shape {
    /** What the seeds call every dataset, column, source and reference. */
    static final String NAME = "n";

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final String PROBE = "zzzzzzzzzzzz";
    private static final Pattern KEYS =
            Pattern.compile("(?:unknown key|has no) '" + PROBE + "'.* Use one of: (.*)\\.$");
    private static final Pattern CHOICES =
            Pattern.compile("(?:cannot be|has no) '" + PROBE + "'\\. Use one of: (.*)\\.$");

    /** Puts a value at the place, and returns why the rulebook is then refused; empty if it is not. */
    interface Place extends Function<JsonNode, String> {}

    final Map<String, Shape> keys = new TreeMap<>();
    final Set<String> choices = new TreeSet<>();
    /** The shape of each entry, where the keys are the user's own names. */
    Shape named;

    boolean list;
    boolean flag;
    /** Whether a seed shows that the choices are not all that is allowed. */
    boolean open;

    /** A seed is a sound value for the place. It lets the parser get as far as the keys below. */
    void learn(Place place, JsonNode seed, Predicate<String> descend) {
        if (seed.isArray()) {
            list = true;
            seed.forEach(item -> learn(value -> place.apply(JSON.arrayNode().add(value)), item, descend));
            return;
        }
        JsonNode word = JSON.textNode(PROBE);
        String refusal = place.apply(word);
        flag |= refusal.contains("must be true or false, but is '" + PROBE);
        choices.addAll(advice(CHOICES, refusal));
        open |= seed.isValueNode() && !choices.isEmpty() && !choices.contains(seed.asText());
        list |= !choices.isEmpty()
                && !advice(CHOICES, place.apply(JSON.arrayNode().add(word))).isEmpty();

        JsonNode stray = with(seed, PROBE, word);
        List<String> allowed = advice(KEYS, place.apply(stray));
        if (!allowed.isEmpty() && !allowed.contains(NAME)) {
            list |= !advice(KEYS, place.apply(JSON.arrayNode().add(stray))).isEmpty();
            for (String key : allowed) {
                Shape shape = keys.computeIfAbsent(key, unused -> new Shape());
                if (descend.test(key)) {
                    shape.learn(value -> place.apply(with(seed, key, value)), seed.path(key), descend);
                }
            }
        } else if (seed.has(NAME)
                || !advice(KEYS, place.apply(with(seed, NAME, stray))).isEmpty()) {
            named = named == null ? new Shape() : named;
            named.learn(value -> place.apply(with(seed, NAME, value)), seed.path(NAME), descend);
        }
    }

    private static JsonNode with(JsonNode seed, String key, JsonNode value) {
        return (seed instanceof ObjectNode object ? object.deepCopy() : JSON.objectNode()).set(key, value);
    }

    private static List<String> advice(Pattern pattern, String refusal) {
        Matcher advice = pattern.matcher(refusal);
        return advice.find() ? List.of(advice.group(1).split(", ")) : List.of();
    }
}
