package org.nifidq.core.rulebook;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.nifidq.core.event.ErrorEvent;
import org.nifidq.core.event.Judgement;
import org.nifidq.core.event.Ledger;
import org.nifidq.core.event.RuleTotal;
import org.nifidq.core.reference.ReferenceFile;
import org.nifidq.core.reference.ReferenceSpec;
import org.nifidq.core.reference.References;
import org.nifidq.core.rule.Batch;
import org.nifidq.core.rule.Load;
import org.nifidq.core.screen.Screening;
import org.nifidq.core.value.Header;
import org.nifidq.core.value.Row;
import org.nifidq.core.value.SensitiveHash;

/** Screens some rows with a rulebook's only or named dataset, on the Business Date 2024-03-31. */
public record Trial(List<Row> rows, List<ErrorEvent> events, Judgement judgement) {
    public static Trial of(Rulebook rulebook, String dataset, List<String> header, List<String[]> cells) {
        References references = name -> ReferenceFile.read(
                (ReferenceSpec.FromFile) rulebook.references().get(name));
        Dataset screened = rulebook.dataset(dataset);
        Load load = rulebook.load(
                new Batch(screened.name(), "crm", LocalDate.of(2024, 3, 31), "1"),
                Header.of(header),
                references,
                Map.of(),
                new SensitiveHash("secret"));
        return of(screened, load, cells, List.of());
    }

    /** Screens a load whose batch has had other runs. */
    public static Trial of(Dataset screened, Load load, List<String[]> cells, List<RuleTotal> restOfBatch) {
        List<String> header = load.binder().header().names();
        try (Ledger ledger = new Ledger(load);
                Screening screening = new Screening(screened.screens(), load, ledger)) {
            Supplier<List<Row>> read = () -> IntStream.range(0, cells.size())
                    .mapToObj(i -> load.binder().row(i + 1, Arrays.copyOf(cells.get(i), header.size(), Object[].class)))
                    .toList();
            screening.survey(action -> read.get().forEach(action));
            List<Row> rows = read.get();
            screening.screen(rows);
            screening.finish();
            screening.settle(restOfBatch);
            Judgement judgement = ledger.judge(restOfBatch);
            return new Trial(rows, judgement.events().get().toList(), judgement);
        }
    }

    /** The table's first line is its header, and its cells are separated by {@code |}. */
    public static Trial of(Rulebook rulebook, String dataset, String table) {
        List<String[]> lines = table.lines().map(line -> line.split("\\|", -1)).toList();
        return of(rulebook, dataset, List.of(lines.getFirst()), lines.subList(1, lines.size()));
    }

    /** Each event as its rule's id and record number; 0 stands for the table. */
    public List<String> failures() {
        return events.stream()
                .map(event -> event.ruleId() + "@" + event.recordNumber())
                .toList();
    }

    public List<Long> failedRecords() {
        return events.stream().map(ErrorEvent::recordNumber).toList();
    }

    public List<String> messages() {
        return events.stream().map(ErrorEvent::message).toList();
    }
}
