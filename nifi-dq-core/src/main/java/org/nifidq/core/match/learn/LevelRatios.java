package org.nifidq.core.match.learn;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.nifidq.core.match.compare.Grades;
import org.nifidq.core.match.compare.Level;

/** One field's likelihood ratios for one population, shaded by term frequency and by the exact cosine. */
final class LevelRatios {
    private final Map<Level, Double> ratios = new EnumMap<>(Level.class);
    private final List<Level> scale;

    LevelRatios(Map<Level, Double> shares, Map<Level, Double> chance) {
        shares.forEach((level, share) -> ratios.put(level, share / requireNonNull(chance.get(level))));
        scale = ratios.keySet().stream().filter(Level::isOnScale).toList();
    }

    Set<Level> levels() {
        return ratios.keySet();
    }

    double ratio(Level level, int shade) {
        double ratio = of(level);
        double offset = shade - Grades.NEUTRAL;
        if (level.isCosine()) {
            Level neighbour = scale.get(scale.indexOf(level) + (offset > 0 ? -1 : 1));
            return ratio * Math.pow(of(neighbour) / ratio, Math.abs(offset) / Grades.SHADES);
        }
        // Rarity scales only the agreement beyond chance. A variant is less surely the rare value, so it gains half.
        return ratio <= 1
                ? ratio
                : 1 + (ratio - 1) * Math.pow(2, level == Level.EXACT || offset < 0 ? offset : offset / 2);
    }

    private double of(Level level) {
        return requireNonNull(ratios.get(level));
    }
}
