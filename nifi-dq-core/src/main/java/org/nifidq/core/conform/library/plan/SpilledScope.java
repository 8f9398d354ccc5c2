package org.nifidq.core.conform.library.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.conform.library.Library;
import org.nifidq.core.conform.library.model.IncomingRecord;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.library.model.LibrarySpill;
import org.nifidq.core.conform.library.model.LibraryState;
import org.nifidq.core.conform.library.model.SourceKey;
import org.nifidq.core.conform.match.MatchModel;
import org.nifidq.core.support.spill.KeyTable;
import org.nifidq.core.support.spill.LongArray;
import org.nifidq.core.support.spill.SortedPairs;

/**
 * An operation that does not fit in memory. It is made of units, which are never divided: a stored entity with the
 * load's records for it, or a new record. A stored entity's unit is its match key.
 *
 * <p>The units are first surveyed, to see what their records will hold. Those whose records are alike are then grouped,
 * and the groups are packed into pieces. No entity is in two pieces, so each piece is planned against the stored
 * library as if it were the whole operation.
 */
final class SpilledScope implements Scope {
    private static final int READ_AT_ONCE = 1000;

    /** A survey's pieces are this much smaller, since the weight of their entities is not known yet. */
    private static final int SURVEY_FRACTION = 8;

    /** Groups may grow by this factor in each round, so that no group fills a piece before the strong links are made. */
    private static final int GROWTH = 8;

    private static final int ROUNDS = 3;

    /** Some units, with the load's records for them, each by its place in the load. */
    private record Share(List<Long> units, List<Long> arrivals) {}

    private final PlanContext context;
    private final Library library;
    private final ModelPlanner models;
    private final Alteration alteration;
    private final LibrarySpill spill;
    private final PieceSize size;
    private final SpilledRecords records;
    private final Groups groups;

    /** By place in the load, the unit of its record. */
    private final LongArray arrivalUnits;

    // By unit: those of the operation, those that a taken load has changed, those whose stored records are gathered,
    // and those that are matched again.
    private final BitSet units = new BitSet();
    private final BitSet rewound = new BitSet();
    private final BitSet opened = new BitSet();
    private final BitSet unsettled = new BitSet();

    /** By number. */
    private final BitSet openRecords = new BitSet();

    /** By index in {@link #records}. */
    private final BitSet altered = new BitSet();

    private boolean whole;
    private @Nullable RecordGraph graph;

    SpilledScope(PlanContext context, ModelPlanner models, Alteration alteration, LibrarySpill spill) {
        this.context = context;
        this.library = context.library();
        this.models = models;
        this.alteration = alteration;
        this.spill = spill;
        this.size = context.pieceSize();
        this.records = new SpilledRecords(spill);
        this.groups = new Groups(spill);
        this.arrivalUnits = spill.longs();
    }

    @Override
    public void alter(AlterationTotals totals) {
        Groups estimates = new Groups(spill);
        library.forRecordsChangedBy(alteration.taken().revisions(), numbers -> {
            for (LibraryRecord record : library.records(numbers)) {
                rewound.set(bit(record.matchKey()));
                estimates.addWeight(record.matchKey(), size.weight(record.versions()));
            }
        });
        units.or(rewound);
        placeArrivals(estimates);
        BitSet former = new BitSet();
        forEachShare(estimates, size.capacity() / SURVEY_FRACTION, share -> survey(share, totals, former));
        Iterators.partition(former.stream().asLongStream().iterator(), READ_AT_ONCE)
                .forEachRemaining(this::open);
    }

    @Override
    public void openCandidates(LibraryIndex index) {
        // Reading the whole library in order is then quicker than searching it.
        if ((long) altered.cardinality() * LibraryIndex.CANDIDATES
                >= context.state().size()) {
            gatherAll();
            return;
        }
        Iterators.partition(altered.stream().iterator(), READ_AT_ONCE)
                .forEachRemaining(some -> index.search(
                        some.stream().map(records::get).toList(),
                        number -> openRecords.get(bit(number)),
                        numbers -> open(library.matchKeysOf(numbers))));
    }

    @Override
    public void openAll() {
        whole = true;
        gatherAll();
    }

    @Override
    public MatchModel learn() {
        SampleLearner learner = new SampleLearner(context, records, models.compared(), spill);
        MatchModel provisional = learner.provisional();
        graph = graph(provisional);
        return learner.learn(graph, provisional.blocking());
    }

    @Override
    public void forEachPiece(boolean matched, Consumer<Piece> action) {
        Optional<MatchModel> model = models.model().filter(unused -> matched);
        Optional<RecordGraph> links = model.map(present -> graph == null ? graph(present) : graph);
        links.ifPresent(this::group);
        Optional<RulePlaceholders> placeholders = links.map(RecordGraph::overused)
                .filter(keys -> !keys.isEmpty())
                .map(keys -> new RulePlaceholders(keys, model.orElseThrow(), models.compared()));
        AtomicReference<LibraryState> counted = new AtomicReference<>(context.state());
        forEachShare(groups, size.capacity(), share -> {
            Piece piece = alter(share, requireNonNull(counted.get()), size.unbounded());
            piece.draft().openEntities(among(opened, share));
            placeholders.ifPresent(piece.regrouper()::hide);
            action.accept(piece);
            counted.set(piece.draft().counted());
        });
    }

    /** Gives each of the load's records the unit of its stored or former entity, or else one for its key. */
    private void placeArrivals(Groups estimates) {
        LibraryState state = context.state();
        try (LibrarySpill scratch = new LibrarySpill()) {
            KeyTable newKeys = scratch.keys(1);
            long place = 0;
            for (List<IncomingRecord> some : Iterables.partition(alteration.arrivals(), READ_AT_ONCE)) {
                context.workers().checkCancelled();
                List<SourceKey> ids = some.stream().map(IncomingRecord::id).toList();
                Map<SourceKey, Long> known = new HashMap<>();
                if (state.removedRecords() > 0) {
                    library.formerRecords(ids).forEach((id, former) -> known.put(id, former.matchKey()));
                }
                if (state.size() > 0) {
                    library.find(ids).forEach(record -> known.put(record.id(), record.matchKey()));
                }
                for (IncomingRecord arrival : some) {
                    Long unit = known.get(arrival.id());
                    if (unit == null) {
                        long entry = newKeys.add(arrival.id().folded());
                        if (newKeys.get(entry, 0) == 0) {
                            newKeys.set(entry, 0, state.lastMatchKey() + newKeys.size());
                        }
                        unit = newKeys.get(entry, 0);
                    }
                    arrivalUnits.set(place++, unit);
                    units.set(bit(unit));
                    estimates.addWeight(unit, size.weight(List.of(arrival.version())));
                }
            }
        }
    }

    /** Alters some units to see what they will hold. If their entities turn out not to fit, it takes half at a time. */
    private void survey(Share share, AlterationTotals totals, BitSet former) {
        Piece piece;
        try {
            piece = alter(share, context.state(), share.units().size() == 1 ? size.unbounded() : size);
        } catch (PieceSize.Overflow tooMany) {
            for (List<Long> half :
                    Lists.partition(share.units(), Math.ceilDiv(share.units().size(), 2))) {
                Set<Long> own = Set.copyOf(half);
                List<Long> arrivals = share.arrivals().stream()
                        .filter(place -> own.contains(arrivalUnits.get(place)))
                        .toList();
                survey(new Share(half, arrivals), totals, former);
            }
            return;
        }
        totals.add(piece);
        gather(share, piece);
        // A record may go back to an earlier entity, which must then be in its piece.
        piece.takeBack().forEachFormerKey((now, earlier) -> {
            groups.join(now, earlier, Long.MAX_VALUE);
            former.set(bit(earlier));
            unsettled.set(bit(earlier));
        });
    }

    private void gather(Share share, Piece piece) {
        LibraryDraft draft = piece.draft();
        Set<Long> own = Set.copyOf(share.units());
        Map<SourceKey, Long> loaded = new HashMap<>();
        for (long place : share.arrivals()) {
            IncomingRecord arrival = alteration.arrivals().get((int) place);
            long unit = arrivalUnits.get(place);
            boolean again = loaded.put(arrival.id(), unit) != null;
            // An unchanged record is not in the draft, and still takes room in its piece.
            if (again || (unit <= context.state().lastMatchKey() && !draft.isOpen(unit))) {
                groups.addWeight(unit, size.weight(List.of(arrival.version())));
            }
        }
        Set<Long> changed = piece.altered().stream().map(LibraryRecord::number).collect(Collectors.toSet());
        for (LibraryRecord record : Iterables.concat(draft.records(), draft.removed())) {
            long unit = draft.stored(record.number())
                    .map(LibraryRecord::matchKey)
                    .orElseGet(() -> requireNonNull(loaded.get(record.id())));
            if (own.contains(unit)) {
                boolean removed = !draft.holds(record.number());
                gather(record, unit, !removed && record.isActive(), changed.contains(record.number()));
                if (removed || changed.contains(record.number())) {
                    unsettled.set(bit(unit));
                }
            }
        }
        own.stream().filter(draft::isOpen).forEach(unit -> opened.set(bit(unit)));
    }

    private void gather(LibraryRecord record, long unit, boolean isMatched, boolean isAltered) {
        long weight = size.weight(record.versions());
        units.set(bit(unit));
        groups.addWeight(unit, weight);
        if (record.number() <= context.state().lastRecord()) {
            openRecords.set(bit(record.number()));
        }
        if (isMatched) {
            int index = records.add(LibraryIndex.comparable(record, models.compared()), unit, record.number(), weight);
            altered.set(index, isAltered);
        }
    }

    private void open(List<Long> matchKeys) {
        List<Long> unread = matchKeys.stream()
                .filter(key -> !opened.get(bit(key)))
                .distinct()
                .toList();
        for (List<Long> some : Lists.partition(unread, LibraryDraft.ENTITIES_AT_ONCE)) {
            context.workers().checkCancelled();
            library.members(some).forEach(record -> gather(record, record.matchKey(), record.isActive(), false));
            some.forEach(key -> opened.set(bit(key)));
        }
    }

    private void gatherAll() {
        context.workers().report("Reading the library");
        library.forEachRecord(record -> {
            context.workers().checkCancelled();
            if (!opened.get(bit(record.matchKey()))) {
                gather(record, record.matchKey(), record.isActive(), false);
            }
        });
        opened.set(1, bit(context.state().lastMatchKey() + 1));
    }

    private RecordGraph graph(MatchModel model) {
        IntPredicate wanted = index -> whole || unsettled.get(bit(records.unit(index)));
        return new RecordGraph(records, model, models.compared(), wanted, spill, context.workers());
    }

    /** Joins units along the links, the surest first. A link that would overfill a piece is left out, unless it is a decision's or a rule's. */
    private void group(RecordGraph links) {
        // Records that were decided to be the same may have come apart while one of them was withdrawn.
        DecidedPair.among(records, library).stream()
                .filter(DecidedPair::same)
                .forEach(pair -> joiner(Long.MAX_VALUE).visit(pair.left(), pair.right()));
        links.forEach(RecordGraph.Kind.RULE, joiner(Long.MAX_VALUE));

        links.forEach(RecordGraph.Kind.BEST, joiner(size.capacity()));
        for (int round = ROUNDS - 1; round >= 0; round--) {
            links.forEach(RecordGraph.Kind.OTHER, joiner(size.capacity() / LongMath.pow(GROWTH, round)));
        }
    }

    private RecordGraph.LinkVisitor joiner(long limit) {
        return (one, other) -> groups.join(records.unit(one), records.unit(other), limit);
    }

    private Piece alter(Share share, LibraryState counted, PieceSize bound) {
        Piece piece = new Piece(context, models, new LibraryDraft(library, counted, bound), alteration.taken());
        piece.draft().openEntities(among(rewound, share));
        piece.alter(alteration.of(share.arrivals().stream()
                .map(place -> alteration.arrivals().get(place.intValue()))
                .toList()));
        return piece;
    }

    /** Packs whole groups into shares of up to this weight, and gives them in turn. */
    private void forEachShare(Groups packed, long capacity, Consumer<Share> action) {
        try (LibrarySpill scratch = new LibrarySpill()) {
            LongArray shareOfRoot = scratch.longs();
            SortedPairs unitsByShare = scratch.pairs();
            SortedPairs arrivalsByShare = scratch.pairs();
            long shares = 0;
            long room = -1;
            for (int unit = units.nextSetBit(0); unit >= 0; unit = units.nextSetBit(unit + 1)) {
                long root = packed.root(unit);
                if (shareOfRoot.get(root) == 0) {
                    if (packed.weight(root) > room) {
                        shares++;
                        room = capacity;
                    }
                    room -= packed.weight(root);
                    shareOfRoot.set(root, shares);
                }
                unitsByShare.add(shareOfRoot.get(root), unit);
            }
            for (int place = 0; place < alteration.arrivals().size(); place++) {
                arrivalsByShare.add(shareOfRoot.get(packed.root(arrivalUnits.get(place))), place);
            }
            SortedPairs.Cursor nextUnits = unitsByShare.cursor();
            SortedPairs.Cursor nextArrivals = arrivalsByShare.cursor();
            for (long share = 1; share <= shares; share++) {
                context.workers().report((packed == groups ? "Piece " : "Surveying part ") + share + " of " + shares);
                action.accept(new Share(nextUnits.takeAll(share), nextArrivals.takeAll(share)));
            }
        }
    }

    private static List<Long> among(BitSet some, Share share) {
        return share.units().stream().filter(unit -> some.get(bit(unit))).toList();
    }

    private static int bit(long number) {
        return Math.toIntExact(number);
    }
}
