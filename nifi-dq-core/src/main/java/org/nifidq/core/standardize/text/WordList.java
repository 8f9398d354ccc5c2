package org.nifidq.core.standardize.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.settings.Section;
import org.nifidq.core.settings.Yaml;

/** Spellings and their standard forms, looked up whatever their case, accents and punctuation. */
public final class WordList {
    public static final WordList EMPTY = new WordList(Map.of());

    private final Map<String, String> standards;

    private WordList(Map<String, String> standards) {
        this.standards = standards;
    }

    /** Reads a file that ships beside a class. */
    public static Section resource(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return Yaml.parse(name, new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the layout of the built-in lists: each standard form, with a list of its other spellings. */
    public static WordList ofGroups(Section groups) {
        Map<String, String> spellings = new LinkedHashMap<>();
        groups.entries().forEach((standard, others) -> {
            spellings.put(standard, standard);
            others.texts().forEach(other -> spellings.put(other, standard));
        });
        return EMPTY.with(spellings);
    }

    /** This list with more spellings, which outrank its own. Each standard form is a spelling of itself. */
    public WordList with(Map<String, String> spellings) {
        if (spellings.isEmpty()) {
            return this;
        }
        Map<String, String> added = new HashMap<>();
        spellings.values().forEach(standard -> added.put(Texts.looseKey(standard), standard));
        spellings.forEach((spelling, standard) -> added.put(Texts.looseKey(spelling), standard));
        // Whoever prefers "Limited" to "Ltd" means it for every spelling of "Ltd".
        Map<String, String> merged = new HashMap<>();
        standards.forEach((key, standard) -> merged.put(key, added.getOrDefault(Texts.looseKey(standard), standard)));
        merged.putAll(added);
        return new WordList(merged);
    }

    /** The standard form; null when the list lacks the spelling. */
    public @Nullable String find(String spelling) {
        return standards.get(Texts.looseKey(spelling));
    }

    public boolean contains(String spelling) {
        return find(spelling) != null;
    }

    public boolean isEmpty() {
        return standards.isEmpty();
    }
}
