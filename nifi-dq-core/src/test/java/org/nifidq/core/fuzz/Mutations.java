package org.nifidq.core.fuzz;

import static org.nifidq.core.fuzz.Fuzz.pick;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small changes that make sound input awkward. */
public final class Mutations {
    /** The edges of every notation that a rulebook or a record uses. */
    static final List<String> VALUES = List.of(
            "",
            " ",
            "0",
            "-1",
            "1",
            "2",
            "0.5",
            "-0",
            "007",
            "1e400",
            "1e-399",
            "1e999999999",
            "1e-999999999",
            "2147483647",
            "-2147483648",
            "2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "9".repeat(60),
            "NaN",
            "Infinity",
            "0%",
            "100%",
            "-5%",
            "1e999999999%",
            "%",
            "1.234,50",
            "(12.50)",
            "true",
            "null",
            "2024-02-29",
            "2023-02-30",
            "0000-01-01",
            "9999-12-31",
            "+999999999-12-31",
            "-999999999-01-01",
            "2024-03-31 02:30",
            "+999999999-12-31T23:59:59-18:00",
            "2024-03-01T08:00:00+02:00",
            "24:00",
            "23:59:59.999999999",
            "0 days",
            "-1 day",
            "999999999 years",
            "999999999 weekdays",
            "2147483647 months",
            "99999999999999999999 days",
            "1 second",
            "yyyy",
            "dd.MM.yyyy",
            "[",
            "]",
            "(",
            ")",
            "{",
            "}",
            "'",
            "\"",
            "\\",
            "$9",
            "${x}",
            "{column}",
            "*",
            "/",
            "//",
            "/a[",
            "|",
            ",",
            ".",
            "-",
            "#",
            "@",
            ":x",
            "\0",
            "\n",
            "\u00A0",
            "\u0301",
            "\uD83D",
            "😀",
            "İß",
            "٣",
            "a",
            "x".repeat(300),
            "count()",
            "sum(",
            "prefix()",
            "US",
            "US-ZZ",
            "Dr",
            "Jr.",
            "van der",
            "Smith, John",
            "12 N Main St",
            "Apt",
            "PO Box",
            "RR 2",
            "1/2",
            "Inc.",
            "+1 555",
            "a@b.c",
            "{\"a\": [1e999]}");

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private Mutations() {}

    /** A copy in which a value or two are replaced, removed, repeated or of another shape. */
    public static JsonNode of(JsonNode sound, Random random) {
        JsonNode copy = sound.deepCopy();
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            List<JsonNode> nodes = all(copy).toList();
            JsonNode parent = pick(
                    random,
                    nodes.stream()
                            .flatMap(node -> node.valueStream().map(child -> node))
                            .toList());
            JsonNode value =
                    switch (random.nextInt(10)) {
                        case 0 -> pick(random, List.<JsonNode>of(JSON.arrayNode(), JSON.objectNode(), JSON.nullNode()));
                        case 1, 2 -> pick(random, nodes).deepCopy();
                        default -> JSON.textNode(pick(random, VALUES));
                    };
            if (parent instanceof ArrayNode array) {
                array.set(random.nextInt(array.size()), value);
            } else if (parent instanceof ObjectNode object) {
                String key = pick(
                        random,
                        object.properties().stream().map(Map.Entry::getKey).toList());
                switch (random.nextInt(10)) {
                    case 0 -> object.set(pick(random, VALUES), object.remove(key));
                    case 1 -> object.remove(object.size() > 1 ? key : "");
                    default -> object.set(key, value);
                }
            }
        }
        return copy;
    }

    /** The text with a few characters cut out, or awkward ones put in. */
    static String of(String sound, Random random) {
        StringBuilder text = new StringBuilder(sound);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(text.length() + 1);
            text.replace(
                    at,
                    at + random.nextInt(4),
                    pick(
                            random,
                            random.nextBoolean()
                                    ? VALUES
                                    : List.of("", "&a ", "*a", "<<: ", "!!int ", "? ", "---\n", "\t", ": ", "\"\\U")));
        }
        return text.toString();
    }

    /** A cell of one awkward value, or of several in a row. */
    static String cell(Random random) {
        return Stream.generate(() -> pick(random, VALUES))
                .limit(random.nextBoolean() ? 1 : 1 + random.nextInt(4))
                .collect(Collectors.joining(pick(random, List.of(" ", " ", ", ", ""))));
    }

    private static Stream<JsonNode> all(JsonNode node) {
        return Stream.concat(Stream.of(node), node.valueStream().flatMap(Mutations::all));
    }
}
