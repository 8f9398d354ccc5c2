package org.nifidq.core.clean.screen;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.nifidq.core.model.event.RecordFlags;
import org.nifidq.core.model.event.RuleVersionCounts;
import org.nifidq.core.model.event.RunCollector;
import org.nifidq.core.model.rule.LoadContext;
import org.nifidq.core.model.value.Row;
import org.nifidq.core.model.value.RowChunk;
import org.nifidq.core.model.value.Rows;
import org.nifidq.core.support.threads.HelperThreads;

/** Runs screens over one load: {@link #survey}, then {@link #screen} for each chunk of rows, {@link #finish}, and {@link #settle}. */
public final class ScreenRunner implements AutoCloseable {
    /** With fewer screens in a wave, or rows in a chunk, handing work to other threads costs more than it saves. */
    private static final int SHARED_SCREENS = 50;

    private static final int SHARED_ROWS = 100;

    private final RunCollector runCollector;
    /** Three helpers at most, since the rest of the flow needs cores too. */
    private final HelperThreads threads =
            new HelperThreads("screens", Math.min(3, Runtime.getRuntime().availableProcessors() - 1));

    private final List<List<BoundScreen>> waves;
    private final PendingFixes pendingFixes = new PendingFixes();

    /** Binds those of the screens that are active and concern the load's source. */
    public ScreenRunner(List<Screen> screens, LoadContext load, RunCollector runCollector) {
        this.runCollector = runCollector;
        Map<Integer, List<BoundScreen>> byOrder = new TreeMap<>();
        for (Screen screen : screens) {
            if (screen.active() && screen.applicability().concerns(load)) {
                byOrder.computeIfAbsent(screen.definition().order(), order -> new ArrayList<>())
                        .add(new BoundScreen(screen, load, runCollector.open(screen.definition())));
            }
        }
        this.waves = List.copyOf(byOrder.values());
    }

    /** Tells each screen, by its id, what the load of a correction has delivered. This comes before the survey. */
    public void meet(Function<String, CorrectionPeers> peers) {
        waves.forEach(wave -> wave.forEach(screen -> screen.meet(peers)));
    }

    /** Reads the load once for each wave that must see all of it first, and so not at all for most rulebooks. */
    public void survey(Rows rows) {
        for (int i = 0; i < waves.size(); i++) {
            List<BoundScreen> surveying =
                    waves.get(i).stream().filter(BoundScreen::needsSurvey).toList();
            if (surveying.isEmpty()) {
                continue;
            }
            List<List<BoundScreen>> fixing = waves.subList(0, i).stream()
                    .map(wave -> wave.stream().filter(BoundScreen::hasFix).toList())
                    .toList();
            rows.forEach(row -> {
                for (List<BoundScreen> wave : fixing) {
                    wave.forEach(screen -> screen.previewFix(row, pendingFixes));
                    pendingFixes.apply();
                }
                surveying.forEach(screen -> screen.survey(row));
            });
            surveying.forEach(BoundScreen::endSurvey);
        }
    }

    /** Lets screens ask about earlier loads, after the survey. Without this, each load is judged as if it were the first. */
    public void recall(LoadHistory loadHistory) {
        waves.forEach(wave -> wave.forEach(screen -> screen.recall(loadHistory)));
    }

    /** Screens the next rows, fixes them in place, and returns the flags of each. It goes screen by screen, so timing is cheap. */
    public List<RecordFlags> screen(List<Row> rows) {
        List<RecordFlags> flags = new ArrayList<>(rows.size());
        rows.forEach(row -> flags.add(new RecordFlags()));
        screen(rows, flags);
        return flags;
    }

    /** The same, but adds to the flags that the rows already have. */
    public void screen(List<Row> given, List<RecordFlags> flags) {
        RowChunk rows = RowChunk.of(given);
        for (List<BoundScreen> wave : waves) {
            if (wave.size() < SHARED_SCREENS || rows.size() < SHARED_ROWS) {
                wave.forEach(screen -> screen.screen(rows, flags::get, pendingFixes));
            } else {
                threads.map(wave, screen -> screen.screenInParallel(rows, flags, pendingFixes))
                        .forEach(Runnable::run);
            }
            pendingFixes.apply();
        }
        waves.forEach(wave -> wave.forEach(screen -> screen.routed(rows, flags)));
    }

    /** Ends the threads that helped to {@link #screen}. Hundreds of small loads may wait for one transaction before they are closed. */
    public void releaseThreads() {
        threads.close();
    }

    public void finish() {
        waves.forEach(wave -> wave.forEach(BoundScreen::finish));
    }

    /** Lets screens judge the batch, given the totals of its other runs. */
    public void settle(List<RuleVersionCounts> restOfBatch) {
        List<RuleVersionCounts> batch = Stream.concat(restOfBatch.stream(), runCollector.totals().stream())
                .toList();
        waves.forEach(wave -> wave.forEach(screen -> screen.settle(batch)));
    }

    /** Keeps what later loads will ask about. Only for a load that is delivered. */
    public void remember(LoadHistory.Keeper keeper) {
        waves.forEach(wave -> wave.forEach(screen -> screen.remember(keeper)));
    }

    @Override
    public void close() {
        threads.close();
        waves.forEach(wave -> wave.forEach(BoundScreen::close));
    }
}
