package org.nifidq.core.conform.library.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.nifidq.core.conform.library.model.IncomingRecord;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.match.MatchModel;
import org.nifidq.core.conform.match.MatchRecord;

/** An operation as one piece. Any step throws {@link PieceSize.Overflow} once it is clear that it does not fit. */
final class MemoryScope implements Scope {
    private final PlanContext context;
    private final ModelPlanner models;
    private final Alteration alteration;
    private final LibraryDraft draft;
    private final Piece piece;

    MemoryScope(PlanContext context, ModelPlanner models, Alteration alteration) {
        this.context = context;
        this.models = models;
        this.alteration = alteration;
        this.draft = new LibraryDraft(context.library(), context.state(), context.pieceSize());
        this.piece = new Piece(context, models, draft, alteration.taken());
    }

    @Override
    public void alter(AlterationTotals totals) {
        PieceSize size = context.pieceSize();
        List<IncomingRecord> arrivals = new ArrayList<>();
        long weight = 0;
        for (IncomingRecord arrival : alteration.arrivals()) {
            weight += size.weight(List.of(arrival.version()));
            size.require(weight);
            arrivals.add(arrival);
        }
        context.library().forRecordsChangedBy(alteration.taken().revisions(), draft::openNumbered);
        piece.alter(alteration.of(arrivals));
        totals.add(piece);
    }

    @Override
    public void openCandidates(LibraryIndex index) {
        List<MatchRecord> altered = piece.altered().stream()
                .filter(LibraryRecord::isActive)
                .map(record -> LibraryIndex.comparable(record, models.compared()))
                .toList();
        // Their blocks are read before their candidates are, and take about as much room.
        draft.expect(Math.min(context.state().size(), (long) LibraryIndex.CANDIDATES * altered.size()));
        index.search(altered, number -> draft.holds(number) || draft.isRestored(number), draft::openNumbered);
    }

    @Override
    public void openAll() {
        draft.openAll();
    }

    @Override
    public MatchModel learn() {
        return piece.regrouper().learn(context.engine(), models.compared());
    }

    @Override
    public void forEachPiece(boolean matched, Consumer<Piece> action) {
        action.accept(piece);
    }
}
