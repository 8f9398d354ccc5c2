package org.nifidq.core.conform.library.plan;

import static java.util.Objects.requireNonNull;
import static org.nifidq.core.model.value.Message.count;
import static org.nifidq.core.model.value.Message.setting;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.conform.library.journal.JournalRevision;
import org.nifidq.core.conform.library.model.LibraryState;
import org.nifidq.core.conform.library.model.LibraryViolation;
import org.nifidq.core.conform.library.model.MatchProblem;
import org.nifidq.core.conform.library.model.MatchRules;
import org.nifidq.core.conform.match.MatchModel;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.ColumnLookup;
import org.nifidq.core.model.value.Message;

/** Works out what an operation does to the library's columns and its model. */
final class ModelPlanner {
    // These were chosen by hand. `./dq bench library-parts` shows their effect. A library of up to YOUNG records learns
    // its model again whenever it has grown by half. A larger one only reports that it has outgrown the model.
    private static final int YOUNG = 20_000;
    private static final double RELEARN_AT_GROWTH = 1.5;
    private static final int OUTGROWN_AT_GROWTH = 10;
    private static final int DUPLICATES_WORTH_LEARNING = 100;

    private final PlanContext context;
    private final LibraryState state;
    private final MatchRules rules;
    private final List<String> columns;
    private @Nullable MatchModel model;

    /** The digest of the rules behind a model that is to be stored as a new version. */
    private @Nullable String newModelRules;

    ModelPlanner(PlanContext context) {
        this.context = context;
        this.state = context.state();
        this.rules = context.rules();
        this.columns = new ArrayList<>(state.columns());
        this.model = state.modelVersion() == 0 ? null : stored(state.modelVersion());
    }

    /** Empty while the library has no records to match. */
    Optional<MatchModel> model() {
        return Optional.ofNullable(model);
    }

    /** Empty under a model that adapts to each load, since it cannot tell beforehand which pairs are promising. */
    Optional<Shortlist> shortlist() {
        return model().filter(present -> !DraftMatcher.adapts(present, isFixed()))
                .map(present -> new Shortlist(context, present, compared()));
    }

    boolean isNew() {
        return newModelRules != null;
    }

    long version() {
        return model == null ? 0 : state.modelVersion() + (isNew() ? 1 : 0);
    }

    String rulesDigest() {
        return Objects.requireNonNullElse(newModelRules, state.rules());
    }

    List<String> columns() {
        return List.copyOf(columns);
    }

    List<String> compared() {
        return rules.compared(columns);
    }

    void addColumns(List<String> loaded) {
        columns.addAll(added(loaded));
    }

    /** Refuses a load that cannot be matched with the library's records, and reports one that brings new columns. */
    Optional<LibraryViolation> checkColumns(List<String> loaded) {
        List<String> added = added(loaded);
        if (model != null
                && !model.columns().isEmpty()
                && model.columns().stream().noneMatch(column -> ColumnLookup.isAmong(column, loaded))) {
            throw new BadInputException(
                    "The load has none of the columns that the library is matched on. It lacks {} and adds {}. Map its names to the library's with 'rename'.",
                    setting(model.columns()),
                    setting(added));
        }
        if (model == null || added.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(LibraryViolation.of(
                MatchProblem.CHANGED_COLUMNS,
                added,
                Message.of(
                        "The load adds the columns {} and lacks {}. New columns are kept, and take part in matching once the model is learned again.",
                        setting(added),
                        setting(columns.stream()
                                .filter(column -> !loaded.contains(column))
                                .toList()))));
    }

    boolean mustLearn(AlterationTotals totals, TakenLoads taken) {
        if (model == null || rules.match().model().isPresent()) {
            return model == null && totals.arrives();
        }
        long size = totals.size();
        boolean grown = state.size() <= YOUNG && size > state.size() && size >= model.records() * RELEARN_AT_GROWTH;
        boolean learnedFromTakenBack = taken.learnedFrom().isPresent() && size - totals.loaded() <= YOUNG;
        return (grown && totals.arrives()) || (learnedFromTakenBack && (totals.arrives() || totals.removes()));
    }

    /** Takes the pinned model, or else the one that is learned. */
    void renew(Supplier<MatchModel> learner) {
        model = rules.match().model().orElseGet(learner);
        newModelRules = rules.digest();
    }

    /** Returns to the model that the library had before a load, if it had one. */
    void restore(JournalRevision load) {
        model = null;
        if (load.formerModel() > 0) {
            model = stored(load.formerModel());
            newModelRules = load.formerRules();
        }
    }

    void forget() {
        model = null;
    }

    void erase(Set<String> values) {
        model = requireNonNull(model).without(values);
        newModelRules = state.rules();
    }

    /** The matcher for a library of this size, if it has a model. */
    Optional<DraftMatcher> matcher(long size) {
        return model().map(current -> new DraftMatcher(context.engine(), current, isFixed(), size));
    }

    double mergeThreshold() {
        return rules.library().orElseThrow().mergeThresholdUnder(requireNonNull(model));
    }

    /** Reports a stored model that no longer fits the rules, or a library of this size. */
    Optional<LibraryViolation> checkFit(long size) {
        long learnedFrom = requireNonNull(model).records();
        if (!state.rules().equals(rules.digest())) {
            return stale(
                    Message.of(
                            "The match rules have changed since the library's model was made. Rematch the library to apply them."));
        }
        if (rules.match().model().isEmpty() && size > learnedFrom * OUTGROWN_AT_GROWTH) {
            return stale(Message.of(
                    "The library holds {} records, and its model was learned from {}. Rematch it.",
                    count(size),
                    count(learnedFrom)));
        }
        return Optional.empty();
    }

    /** Reports a model that expected far fewer duplicates than were found under it. */
    static Optional<LibraryViolation> checkDuplicates(DraftMatcher matcher) {
        return matcher.unexpected() < DUPLICATES_WORTH_LEARNING
                ? Optional.empty()
                : stale(Message.of(
                        "{} records have a duplicate, and the library's model was learned from hardly any. Rematch the library to learn from them.",
                        count(matcher.unexpected())));
    }

    /** A model that is pinned, or was just learned from these records, is used as it is. */
    private boolean isFixed() {
        return rules.match().model().isPresent() || isNew();
    }

    private List<String> added(List<String> loaded) {
        return loaded.stream()
                .filter(column -> !state.columns().contains(column))
                .toList();
    }

    private MatchModel stored(long version) {
        return MatchModel.fromYaml(context.library().model(version));
    }

    private static Optional<LibraryViolation> stale(Message message) {
        return Optional.of(LibraryViolation.ofLoad(MatchProblem.STALE_MODEL, 1, message));
    }
}
