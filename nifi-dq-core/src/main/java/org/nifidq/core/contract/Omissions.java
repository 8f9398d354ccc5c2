package org.nifidq.core.contract;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.nifidq.core.settings.Position;
import org.nifidq.core.settings.Section;
import org.nifidq.core.settings.Spelling;

/** Gathers what a contract promises and no screen checks. */
final class Omissions {
    private record Omission(Position position, String reason) {}

    private final Set<Omission> omissions = new LinkedHashSet<>();

    void add(Position position, String reason) {
        omissions.add(new Omission(position, reason));
    }

    void unknownKeys(Section section, Collection<String> known) {
        section.entries().forEach((key, setting) -> {
            if (!known.contains(key)) {
                add(
                        setting.position(),
                        "'" + key + "' has no meaning here."
                                + Spelling.nearest(key, known)
                                        .map(near -> " Did you mean '" + near + "'?")
                                        .orElse(""));
            }
        });
    }

    List<String> lines() {
        return omissions.stream()
                .sorted(Comparator.comparingInt(omission -> omission.position().line()))
                .map(omission -> omission.position() + ": " + omission.reason())
                .toList();
    }
}
