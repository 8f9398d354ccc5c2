package org.nifidq.core.conform.library.plan;

import static org.nifidq.core.model.value.Message.setting;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.conform.library.Library;
import org.nifidq.core.conform.library.Revision;
import org.nifidq.core.conform.library.journal.FormerRecord;
import org.nifidq.core.conform.library.journal.JournalRevision.Kind;
import org.nifidq.core.conform.library.model.IncomingRecord;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.library.model.LibrarySpill;
import org.nifidq.core.conform.library.model.LibraryState;
import org.nifidq.core.conform.library.model.LoadExtent;
import org.nifidq.core.conform.library.model.MatchRules;
import org.nifidq.core.conform.library.model.RecordVersion;
import org.nifidq.core.conform.library.model.RematchMove;
import org.nifidq.core.conform.library.model.SourceKey;
import org.nifidq.core.conform.library.model.SubmittedDecision;
import org.nifidq.core.conform.match.MatchLimits;
import org.nifidq.core.conform.match.MatchModel;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.ValueType;
import org.nifidq.core.support.threads.Workers;

/**
 * Works out an operation on a library, and changes nothing itself. A load, a withdrawal or a rematch is tried in memory
 * first, and is worked out in pieces if it does not fit. The result is one revision either way.
 */
public final class RevisionPlanner {
    private final PlanContext context;
    private final Library library;
    private @Nullable ModelPlanner latest;

    /** {@code day} is the operation's business date. Results can be read until {@code spill} is closed. */
    public RevisionPlanner(
            Library library, LibraryState state, MatchRules rules, LocalDate day, Workers workers, LibrarySpill spill) {
        this.context = new PlanContext(library, state, rules, day, workers, spill);
        this.library = library;
    }

    /**
     * Takes in a load, whose columns are spelled as the library's are.
     *
     * @param types by column, the types that the values were read as
     * @param replaced the revisions of loads that resends have replaced. They are taken back in the same step, so that
     *     a record which both have keeps its keys, and only the difference is delivered
     */
    public Revision load(
            List<String> loaded,
            Map<String, ValueType> types,
            List<IncomingRecord> arrivals,
            LoadExtent extent,
            Set<Long> replaced) {
        TakenLoads taken = new TakenLoads(library, replaced);
        Kind kind = taken.revisions().isEmpty() ? Kind.LOAD : Kind.REPLACING_LOAD;
        // A load of nothing but withdrawals needs no attributes.
        boolean hasValues =
                arrivals.stream().anyMatch(incoming -> !incoming.version().withdrawn());
        AbsenceFinder absences = new AbsenceFinder(context, taken, extent, arrivals);
        return plan(new Alteration(taken, loaded, types, absences.complete(), false), (scope, models) -> {
            RevisionBuilder revision = new RevisionBuilder(context, models, taken, Optional.of(kind));
            revision.note(absences);
            models.addColumns(hasValues ? loaded : List.of());
            AlterationTotals totals = alter(scope);
            // Once a resend has emptied the library, the new load need not have the replaced load's columns.
            if (hasValues && totals.sizeBeforeLoad() > 0) {
                models.checkColumns(loaded).ifPresent(revision::report);
            }
            models.model()
                    .flatMap(model -> new ReusedKeyDetector(context.engine(), model, models.compared(), loaded)
                            .check(totals.changedValues(), totals.updates()))
                    .ifPresent(revision::report);
            return revision.build(loaded, matchAltered(scope, models, totals, taken, revision), List.of());
        });
    }

    /** Takes back the loads that made these revisions. */
    public Revision withdraw(Set<Long> revisions) {
        TakenLoads taken = new TakenLoads(library, revisions);
        return plan(new Alteration(taken, List.of(), Map.of(), List.of(), taken.isLatest()), (scope, models) -> {
            AlterationTotals totals = alter(scope);
            if (!taken.isLatest()) {
                RevisionBuilder revision = maintenance(models, taken);
                return revision.build(List.of(), matchAltered(scope, models, totals, taken, revision), List.of());
            }
            taken.learnedFrom().ifPresent(models::restore);
            if (models.isNew()) {
                scope.openAll();
            }
            RevisionBuilder revision = new RevisionBuilder(context, models, taken, Optional.empty());
            Optional<IndexUpdate> index = indexUpdate(models, storedIndex(models));
            scope.forEachPiece(false, piece -> {
                index.ifPresent(update -> update.add(piece));
                revision.add(piece, piece.rebuildRows(piece.touched()));
            });
            return revision.build(List.of(), index, List.of());
        });
    }

    public Revision decide(List<SubmittedDecision> submissions) {
        ModelPlanner models = newModelPlanner();
        TakenLoads none = new TakenLoads(library, Set.of());
        Piece piece = onePiece(models, none);
        LibraryDraft draft = piece.draft();
        draft.open(library.find(submissions.stream()
                .flatMap(submission -> Stream.of(submission.left(), submission.right()))
                .collect(Collectors.toSet())));
        new DecisionApplier(
                        draft, piece.regrouper(), models.columns(), library.pairIds(models.compared()), context.day())
                .apply(submissions);
        Optional<DraftMatcher> matcher = models.matcher(context.state().size());
        piece.regroup(matcher);
        Set<LibraryRecord> touched = new LinkedHashSet<>(draft.changed());
        draft.decided().forEach(decision -> touched.add(draft.get(decision.left())));
        RevisionBuilder revision = maintenance(models, none);
        revision.add(piece, piece.rebuildRows(touched));
        matcher.flatMap(ModelPlanner::checkDuplicates).ifPresent(revision::report);
        return revision.build(List.of(), Optional.empty(), List.of());
    }

    /** Matches the whole library again under the present rules, and rebuilds its golden records. Decisions stay in force. */
    public Revision rematch() {
        Alteration none = Alteration.none(library);
        return plan(none, (scope, models) -> {
            RevisionBuilder revision = maintenance(models, none.taken());
            relearn(scope, models);
            revision.replaceReviews();
            Optional<IndexUpdate> index = indexUpdate(models, Optional.empty());
            regroupAll(scope, models, piece -> {
                index.ifPresent(update -> update.add(piece));
                revision.add(piece, piece.rebuildRows(piece.draft().records()));
            });
            return revision.build(List.of(), index, List.of());
        });
    }

    /** What {@link #rematch} would do. */
    public List<RematchMove> preview() {
        return plan(Alteration.none(library), (scope, models) -> {
            List<RematchMove> moves = context.spill().list(RematchMove.class);
            relearn(scope, models);
            regroupAll(scope, models, piece -> moves.addAll(piece.draft().moves(piece.aliases())));
            return moves;
        });
    }

    /** Forgets the whole entity of each of these records, which are given with their labels. */
    public Revision erase(Map<SourceKey, String> labels) {
        // A record that left with its load still has values in the retired rows of its entity.
        Set<Long> entities = Stream.concat(
                        library.find(labels.keySet()).stream().map(LibraryRecord::matchKey),
                        library.formerRecords(labels.keySet()).values().stream().map(FormerRecord::matchKey))
                .collect(Collectors.toSet());
        ModelPlanner models = newModelPlanner();
        TakenLoads none = new TakenLoads(library, Set.of());
        Piece piece = onePiece(models, none);
        piece.draft().openEntities(entities);
        List<LibraryRecord> erased = new ArrayList<>(piece.draft().records());
        Optional<IndexUpdate> index = indexUpdate(models, storedIndex(models));
        if (index.isPresent() && !entities.isEmpty()) {
            erased.forEach(index.get()::remove);
            Set<String> values = new HashSet<>();
            erased.forEach(record -> record.versions()
                    .forEach(version -> values.addAll(version.values().values())));
            library.rowsOf(entities)
                    .forEach(row -> values.addAll(row.attributes().values().values()));
            models.erase(values);
        }
        DimensionChanges rows = piece.rowChanges();
        rows.erase(library, entities);
        // A record that a screen rejected never reached the library, but its events hold its values.
        Set<SourceKey> known = erased.stream().map(LibraryRecord::id).collect(Collectors.toSet());
        List<RecordVersion> withdrawn = List.of(RecordVersion.withdrawal(context.day()));
        labels.forEach((id, label) -> {
            if (!known.contains(id)) {
                erased.add(new LibraryRecord(0, id, label, LibraryRecord.UNMATCHED, 1, withdrawn));
            }
        });
        RevisionBuilder revision = maintenance(models, none);
        revision.add(piece, rows);
        return revision.build(List.of(), index, erased);
    }

    /** The library's model after the latest operation. */
    public Optional<MatchModel> model() {
        return Optional.ofNullable(latest).flatMap(ModelPlanner::model);
    }

    private ModelPlanner newModelPlanner() {
        latest = new ModelPlanner(context);
        return latest;
    }

    private <T> T plan(Alteration alteration, BiFunction<Scope, ModelPlanner, T> operation) {
        try {
            ModelPlanner models = newModelPlanner();
            return operation.apply(new MemoryScope(context, models, alteration), models);
        } catch (PieceSize.Overflow | MatchLimits.Exceeded tooLarge) {
            context.workers().report("Working in pieces");
        }
        ModelPlanner models = newModelPlanner();
        try (LibrarySpill scratch = new LibrarySpill()) {
            return operation.apply(new SpilledScope(context, models, alteration, scratch), models);
        } catch (MatchLimits.Exceeded tooLarge) {
            throw new BadInputException(
                    "One entity of the library is too large for a heap of {} MB. Raise -Xmx in NiFi's bootstrap.conf.",
                    setting(Runtime.getRuntime().maxMemory() >> 20));
        }
    }

    private AlterationTotals alter(Scope scope) {
        AlterationTotals totals = new AlterationTotals(context);
        scope.alter(totals);
        return totals;
    }

    /** Matches again what a load or a take-back has altered, and gives what that does to the index. */
    private Optional<IndexUpdate> matchAltered(
            Scope scope, ModelPlanner models, AlterationTotals totals, TakenLoads taken, RevisionBuilder revision) {
        if (totals.size() == 0) {
            models.forget();
        } else if (models.mustLearn(totals, taken)) {
            scope.openAll();
            models.renew(scope::learn);
        }
        Optional<LibraryIndex> stored = storedIndex(models);
        if (stored.isPresent() && totals.alters()) {
            scope.openCandidates(stored.get());
            models.checkFit(totals.size()).ifPresent(revision::report);
        }
        Optional<IndexUpdate> index = indexUpdate(models, stored);
        Optional<DraftMatcher> matcher = models.matcher(totals.size());
        scope.forEachPiece(true, piece -> {
            index.ifPresent(update -> update.add(piece));
            piece.regroup(matcher);
            revision.add(piece, piece.rebuildRows(piece.touched()));
        });
        matcher.flatMap(ModelPlanner::checkDuplicates).ifPresent(revision::report);
        return index;
    }

    /** A library without a model has nothing to match. */
    private static void relearn(Scope scope, ModelPlanner models) {
        if (models.model().isPresent()) {
            scope.openAll();
            models.renew(scope::learn);
        }
    }

    private void regroupAll(Scope scope, ModelPlanner models, Consumer<Piece> then) {
        Optional<DraftMatcher> matcher = models.matcher(context.state().size());
        scope.forEachPiece(true, piece -> {
            piece.draft().records().forEach(piece.regrouper()::allowSplit);
            piece.regroup(matcher);
            then.accept(piece);
        });
    }

    /** Empty if there is no model, or a new one, whose keys the stored index does not have. */
    private Optional<LibraryIndex> storedIndex(ModelPlanner models) {
        return models.model()
                .filter(model -> !models.isNew())
                .map(model -> new LibraryIndex(context, model, models.compared(), models.shortlist()));
    }

    private Optional<IndexUpdate> indexUpdate(ModelPlanner models, Optional<LibraryIndex> stored) {
        return models.model().map(model -> new IndexUpdate(context, model, models.compared(), stored.orElse(null)));
    }

    /** For decisions and erasures, whose size is that of their FlowFile and not of the library. */
    private Piece onePiece(ModelPlanner models, TakenLoads none) {
        return new Piece(
                context,
                models,
                new LibraryDraft(library, context.state(), context.pieceSize().unbounded()),
                none);
    }

    private RevisionBuilder maintenance(ModelPlanner models, TakenLoads taken) {
        return new RevisionBuilder(context, models, taken, Optional.of(Kind.MAINTENANCE));
    }
}
