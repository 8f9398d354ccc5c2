package org.nifidq.core.match.learn;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.nifidq.core.match.block.Candidates;
import org.nifidq.core.match.block.Sources;
import org.nifidq.core.match.compare.Comparer;
import org.nifidq.core.match.compare.Comparison;
import org.nifidq.core.match.compare.Field;
import org.nifidq.core.match.compare.Level;
import org.nifidq.core.match.work.Work;

/**
 * Learns the weights by expectation maximisation. Assumptions enter as a few imagined pairs, which decide when the data
 * is a handful of records or holds no duplicates, and vanish beside real evidence.
 */
public final class Learner {
    private static final int MAX_ROUNDS = Integer.getInteger("rounds", 30);
    private static final int LOOKALIKES = Integer.getInteger("looks", 3);
    private static final int MATCHES = 0;
    private static final int UNRELATED = LOOKALIKES + 1;
    private static final double IMAGINED_MATCHES = 20;
    private static final double IMAGINED_UNRELATED = 100;
    /** Pairs whose names differ more often than this are lookalikes, however much else they share. */
    private static final double MAX_DIFFERENT_NAMES = 0.2;

    private static final MathContext EXPORTED = new MathContext(5);

    private final List<Field> fields;
    private final List<String> distinguishers;
    private final Sources sources;
    private final Work work;
    private final TrainingPairs pairs;
    private final Optional<Rivals> rivals;

    public Learner(Comparer comparer, List<String> distinguishers, Candidates candidates, Sources sources, Work work) {
        this.fields = comparer.fields();
        this.distinguishers = distinguishers;
        this.sources = sources;
        this.work = work;
        pairs = new TrainingPairs(comparer, candidates, sources, work);
        rivals = sources.unique()
                ? Optional.of(new Rivals(Arrays.copyOf(pairs.ends, 2 * pairs.candidates), sources))
                : Optional.empty();
    }

    public Weights learn() {
        Weights weights = start();
        double matches = -1;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Tally tally = expect(new Scorer(fields, weights));
            weights = maximise(tally);
            if (Boolean.getBoolean("trace")) {
                System.out.printf(
                        "%.0f/%.0f/%.0f/%.0f ", tally.total(0), tally.total(1), tally.total(2), tally.total(3));
            }
            if (round >= 10 && Math.abs(tally.total(MATCHES) - matches) < 0.0005 * (matches + 1)) {
                break;
            }
            matches = tally.total(MATCHES);
        }
        return weights;
    }

    /** Takes every pair as unrelated, and expects a duplicate for every other record. */
    private Weights start() {
        Tally tally = new Tally(fields.size(), UNRELATED + 1);
        double[] amounts = new double[UNRELATED + 1];
        for (int pair = 0; pair < pairs.count; pair++) {
            amounts[UNRELATED] = pairs.weight(pair);
            tally.add(pairs.grades, pair * fields.size(), amounts);
        }
        Weights assumed = maximise(tally);
        double odds = (sources.records() / 4.0 + 1) / (sources.pairs() + 10);
        return new Weights(
                assumed.chance(),
                new Population(odds, assumed.matches().shares()),
                assumed.lookalikes().stream()
                        .map(lookalike -> new Population(odds, lookalike.shares()))
                        .toList());
    }

    private Tally expect(Scorer scorer) {
        double[] penalties = rivals.map(competition -> competition.penalties(logOdds(scorer)))
                .orElseGet(() -> new double[0]);
        Tally sum = new Tally(fields.size(), UNRELATED + 1);
        work.chunks(pairs.count, 8192, (from, to) -> {
                    Tally tally = new Tally(fields.size(), UNRELATED + 1);
                    double[] amounts = new double[UNRELATED + 1];
                    for (int pair = from; pair < to; pair++) {
                        scorer.weigh(pairs.grades, pair * fields.size(), amounts);
                        amounts[UNRELATED] = 0;
                        amounts[MATCHES] += pair >= pairs.candidates
                                ? Double.NEGATIVE_INFINITY
                                : pair < penalties.length ? penalties[pair] : 0;
                        shareOut(pairs.weight(pair), amounts);
                        tally.add(pairs.grades, pair * fields.size(), amounts);
                    }
                    return tally;
                })
                .forEach(sum::add);
        return sum;
    }

    private double[] logOdds(Scorer scorer) {
        double[] logOdds = new double[pairs.candidates];
        work.forEach(logOdds.length, pair -> {
            double[] totals = new double[scorer.populations()];
            scorer.weigh(pairs.grades, pair * fields.size(), totals);
            logOdds[pair] = Scorer.matchLogOdds(totals);
        });
        return logOdds;
    }

    /** Turns log odds into parts of the weight. */
    private static void shareOut(double weight, double[] amounts) {
        double largest = 0;
        for (double amount : amounts) {
            largest = amount > largest ? amount : largest;
        }
        double sum = 0;
        for (int p = 0; p < amounts.length; p++) {
            amounts[p] = amounts[p] - largest < -20 ? 0 : Math.exp(amounts[p] - largest);
            sum += amounts[p];
        }
        for (int p = 0; p < amounts.length; p++) {
            amounts[p] *= weight / sum;
        }
    }

    private Weights maximise(Tally tally) {
        Map<String, Map<Level, Double>> chance = new LinkedHashMap<>();
        for (int f = 0; f < fields.size(); f++) {
            chance.put(fields.get(f).name(), chance(tally, f));
        }
        List<Population> populations = new ArrayList<>();
        for (int p = 0; p < UNRELATED; p++) {
            Map<String, Map<Level, Double>> shares = new LinkedHashMap<>();
            for (int f = 0; f < fields.size(); f++) {
                String name = fields.get(f).name();
                if (p == MATCHES || !distinguishers.contains(name)) {
                    shares.put(name, shares(tally, f, p, requireNonNull(chance.get(name))));
                }
            }
            double odds = (tally.total(p) + 1) / (tally.total(UNRELATED) + 10);
            populations.add(new Population(rounded(p == MATCHES ? odds / unclaimed(tally.total(p)) : odds), shares));
        }
        return new Weights(chance, populations.getFirst(), List.copyOf(populations.subList(1, UNRELATED)));
    }

    /** Rivals are weighed apart, so the prior is that of two records which are both still free: their share of all pairs. */
    private double unclaimed(double matches) {
        int[] sizes = sources.unique() ? sources.sizes() : new int[0];
        if (sizes.length < 2) {
            return 1;
        }
        double places = IntStream.range(0, sizes.length)
                .mapToDouble(i -> sizes[i] * (sizes.length - 1.0 - i))
                .sum();
        double filled =
                Math.min(Double.parseDouble(System.getProperty("fill", "0.9")), matches / (places + IMAGINED_MATCHES));
        return (1 - filled) * (1 - filled * sizes[sizes.length - 2] / sizes[sizes.length - 1]);
    }

    private Map<Level, Double> chance(Tally tally, int f) {
        Field field = fields.get(f);
        Map<Level, Double> counts = new EnumMap<>(Level.class);
        // The imagined pairs give way as real ones come, or they would drown the rare levels of a large table.
        double imagined = IMAGINED_UNRELATED * IMAGINED_UNRELATED / (IMAGINED_UNRELATED + sources.pairs());
        for (Level level : field.levels()) {
            double all = IntStream.rangeClosed(0, UNRELATED)
                    .mapToDouble(p -> tally.count(f, level, p))
                    .sum();
            double assumed =
                    level == Level.EXACT && !field.uses(Comparison.EDIT_DISTANCE) && !field.uses(Comparison.TF_IDF)
                            ? 0.2
                            : level.amongUnrelated();
            double unseen = 0.5
                    * (level == Level.EXACT
                            ? 1
                            : Math.max(1, pairs.otherWeight * Double.parseDouble(System.getProperty("unseen", "0.1"))));
            counts.put(
                    level,
                    Math.max(tally.count(f, level, UNRELATED), all / Integer.getInteger("floor", 16))
                            + imagined * assumed
                            + unseen);
        }
        return normalised(counts);
    }

    private Map<Level, Double> shares(Tally tally, int f, int population, Map<Level, Double> chance) {
        Field field = fields.get(f);
        boolean agrees = population <= 1 || commonness(field) >= (population - 1.0) / LOOKALIKES;
        double scale = field.levels().stream().mapToDouble(Level::amongMatches).sum();
        Map<Level, Double> counts = new EnumMap<>(Level.class);
        chance.forEach((level, byChance) -> {
            double assumed = agrees ? 0.97 * level.amongMatches() / scale + 0.03 * byChance : byChance;
            counts.put(level, tally.count(f, level, population) + IMAGINED_MATCHES * pairs.candidateWeight * assumed);
        });
        if (population == MATCHES
                && !distinguishers.isEmpty()
                && distinguishers.getFirst().equals(field.name())) {
            double alike = counts.entrySet().stream()
                    .filter(entry -> entry.getKey() != Level.DIFFERENT)
                    .mapToDouble(Map.Entry::getValue)
                    .sum();
            counts.merge(Level.DIFFERENT, alike * MAX_DIFFERENT_NAMES / (1 - MAX_DIFFERENT_NAMES), Math::min);
        }
        return normalised(counts);
    }

    /** The share of fields whose values are no more widely held than this one's. Wider circles of lookalikes share only such values. */
    private double commonness(Field field) {
        return (double) fields.stream()
                        .filter(other ->
                                other.values().typical() <= field.values().typical())
                        .count()
                / (fields.size() + 1);
    }

    private static Map<Level, Double> normalised(Map<Level, Double> counts) {
        double sum = counts.values().stream().mapToDouble(count -> count).sum();
        counts.replaceAll((level, count) -> rounded(count / sum));
        return counts;
    }

    /** Keeps only the digits that are exported, so that a pinned model behaves exactly as the learned one did. */
    private static double rounded(double value) {
        return new BigDecimal(value, EXPORTED).doubleValue();
    }
}
