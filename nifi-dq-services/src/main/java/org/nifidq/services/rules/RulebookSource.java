package org.nifidq.services.rules;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nifidq.check.CustomCheck;
import org.nifidq.core.model.settings.RulebookException;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.rulebook.RulebookParser;
import org.nifidq.core.trial.OwnTests;

/** The value of the Rulebook property: nothing, the text itself, or a path. */
public sealed interface RulebookSource {
    /** A rulebook always has a key with a colon and a space, a brace or a line break; a mistyped path has none, and so is not taken for one. */
    static RulebookSource of(@Nullable String value, List<CustomCheck> checks) {
        if (value == null || value.isBlank()) {
            return new None();
        }
        String stripped = value.strip();
        return stripped.contains("\n") || stripped.contains(": ") || stripped.startsWith("{")
                ? new Text(value, checks)
                : new Location(Path.of(stripped), checks);
    }

    /** @throws RulebookException if the rulebook is invalid, or fails its own tests */
    Rulebook read();

    /** The paths whose change may change the rulebook. */
    default List<Path> paths() {
        return List.of();
    }

    /** Its file or folder, unless a property holds its text. */
    default Optional<Path> place() {
        return Optional.empty();
    }

    record None() implements RulebookSource {
        @Override
        public Rulebook read() {
            return Rulebook.EMPTY;
        }
    }

    record Text(String yaml, List<CustomCheck> checks) implements RulebookSource {
        @Override
        public Rulebook read() {
            return OwnTests.require(RulebookParser.parse(yaml, Path.of("").toAbsolutePath(), checks));
        }
    }

    record Location(Path path, List<CustomCheck> checks) implements RulebookSource {
        @Override
        public Rulebook read() {
            return OwnTests.require(RulebookParser.read(path, checks));
        }

        @Override
        public Optional<Path> place() {
            return Optional.of(RulebookParser.placeOf(path));
        }

        @Override
        public List<Path> paths() {
            try {
                return RulebookParser.files(path);
            } catch (RulebookException e) {
                return List.of(path);
            }
        }
    }
}
