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
    /** Exact, the cosines and different: levels on one scale. */
    private final List<Level> scale;

    /** With {@code ordered}, closer agreement never counts for less. */
    LevelRatios(Map<Level, Double> shares, Map<Level, Double> chance, boolean ordered) {
        shares.forEach((level, share) -> ratios.put(level, share / requireNonNull(chance.get(level))));
        scale = ratios.keySet().stream()
                .filter(level -> level == Level.EXACT || level == Level.DIFFERENT || level.isCosine())
                .toList();
        if (ordered) {
            for (int i = scale.size() - 2; i >= 0; i--) {
                ratios.put(
                        scale.get(i),
                        Math.max(
                                of(scale.get(i)),
                                of(scale.get(i + 1))
                                        * (scale.size() > 2
                                                ? Double.parseDouble(System.getProperty("slope", "1.3"))
                                                : 1)));
            }
            double lowest = of(Level.DIFFERENT);
            double highest = of(Level.EXACT);
            ratios.replaceAll((level, ratio) -> Math.clamp(ratio, lowest, highest));
        }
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
        // Rarity scales only the agreement beyond chance. A variant is less surely the same value, so it gets half.
        return ratio <= 1
                ? ratio
                : 1 + (ratio - 1) * Math.pow(2, level == Level.EXACT || offset < 0 ? offset : offset / 2);
    }

    private double of(Level level) {
        return requireNonNull(ratios.get(level));
    }
}
