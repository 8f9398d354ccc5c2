package org.nifidq.testbed.bench;

import static java.util.Objects.requireNonNull;
import static org.nifidq.testbed.bench.OrderLines.TWO_PERCENT;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.nifidq.cli.flow.ComponentType;
import org.nifidq.cli.flow.Flow;
import org.nifidq.cli.flow.QualityComponents;
import org.nifidq.cli.flow.RecordFormat;
import org.nifidq.cli.nifi.Inbox;
import org.nifidq.cli.nifi.LocalFlowFile;
import org.nifidq.cli.nifi.RunningFlow;
import org.nifidq.testbed.database.Postgres;

/** What screening costs, beside reading and writing the same records. */
final class ScreenBenchmarks {
    private static final int ROWS = 1_000_000;
    private static final int FLOWFILES = 20_000;
    private static final String SCREEN = "ScreenRecords";
    private static final RecordFormat CSV = RecordFormat.CSV;
    private static final RecordFormat TABLE = RecordFormat.table(",");
    private static final String STANDARDIZE = """
            standardize:
              - {column: status, map: {NEW: New, PAID: Paid, SHIPPED: Shipped, RETURNED: Returned}}
              - {column: country, map: {US: USA, GB: GBR, DE: DEU, FR: FRA, NL: NLD, ES: ESP, IT: ITA, SE: SWE, PL: POL, CA: CAN}}
              - {column: name, steps: [trim, collapse_spaces, upper]}
            """;

    static final List<Benchmark> ALL = List.of(
            new Benchmark(
                    "screen",
                    "1,000,000 CSV rows of 12 columns, 20 screens, 2% bad rows, events stored",
                    ScreenBenchmarks::besideDuckDb),
            new Benchmark(
                    "screen-query",
                    "The same beside QueryRecord, with NiFi's reader and writer",
                    bench -> bench.compare(
                            ROWS,
                            rows -> List.of(OrderLines.csv(rows, TWO_PERCENT)),
                            query(bench),
                            screen(bench, CSV, 1, TWO_PERCENT))),
            new Benchmark("screen-untagged", "The same with Tag Records off", ScreenBenchmarks::untagged),
            new Benchmark(
                    "screen-all-bad",
                    "The same with every row bad",
                    bench -> onCsv(bench, 1, screen(bench, TABLE, 1, 1))),
            new Benchmark(
                    "screen-all-bad-postgresql",
                    "That again with the store on PostgreSQL",
                    bench -> allBadOnPostgresql(bench, "")),
            new Benchmark(
                    "screen-all-kept-postgresql",
                    "That again with each of the 1,000,000 events kept in detail",
                    bench -> allBadOnPostgresql(bench, ", detail: all")),
            new Benchmark(
                    "screen-200",
                    "The same with 200 screens",
                    bench -> onCsv(bench, TWO_PERCENT, screen(bench, TABLE, 10, TWO_PERCENT))),
            new Benchmark(
                    "screen-json",
                    "The same on JSON, read with a given schema",
                    bench -> typed(bench, withSchema(RecordFormat.JSON))),
            new Benchmark("screen-avro", "The same on Avro", bench -> typed(bench, RecordFormat.AVRO)),
            new Benchmark(
                    "screen-line",
                    "The same rows screened, standardized by two maps and three steps, and audited",
                    ScreenBenchmarks::line),
            new Benchmark(
                    "screen-stream",
                    "20,000 FlowFiles of one record each, with a Batch Window: the screens, and a volume check",
                    ScreenBenchmarks::stream));

    private ScreenBenchmarks() {}

    private static void onCsv(FlowTimer bench, int badEvery, Contender screen) {
        bench.compare(ROWS, rows -> List.of(OrderLines.csv(rows, badEvery)), bench.convertRecord(CSV, 1), screen);
    }

    private static void besideDuckDb(FlowTimer bench) {
        Contender screen = screen(bench, TABLE, 1, TWO_PERCENT);
        AtomicReference<byte[]> written = new AtomicReference<>(new byte[0]);
        Contender keepsItsFile = new Contender(SCREEN, screen.flow(), run -> {
            written.set(run.flow().only(SCREEN, "success").bytes());
            return screen.evidence().apply(run);
        });
        Contender nifisServices = screen(bench, CSV, 1, TWO_PERCENT);
        bench.compare(
                ROWS,
                rows -> List.of(OrderLines.csv(rows, TWO_PERCENT)),
                List.of(
                        bench.convertRecord(CSV, 1),
                        keepsItsFile,
                        new Contender("With NiFi's CSV services", nifisServices.flow(), nifisServices.evidence())),
                DuckDb.ifInstalled(bench.folder(), () -> requireNonNull(written.get())));
    }

    private static void allBadOnPostgresql(FlowTimer bench, String moreSettings) {
        try (Postgres postgres = new Postgres(bench.folder().resolve("all-bad"))) {
            Contender screen = screen(bench, TABLE, OrderRules.rulebook(bench, 1, moreSettings), size -> size);
            bench.useStore(screen.flow(), postgres.nextDatabase());
            onCsv(bench, 1, screen);
        }
    }

    private static void untagged(FlowTimer bench) {
        Contender screen = screen(bench, TABLE, 1, TWO_PERCENT);
        screen.flow().step(SCREEN).set("Tag Records", "false");
        onCsv(bench, TWO_PERCENT, screen);
    }

    private static void typed(FlowTimer bench, RecordFormat format) {
        bench.compare(
                ROWS,
                rows -> List.of(convert(bench, OrderLines.csv(rows, TWO_PERCENT), format)),
                bench.convertRecord(format, 1),
                screen(bench, format, 1, TWO_PERCENT));
    }

    private static void line(FlowTimer bench) {
        Flow flow = bench.flow(OrderRules.rulebook(bench, 1) + STANDARDIZE.indent(4));
        flow.step(Inbox.FEED)
                .then(QualityComponents.step(flow, SCREEN, SCREEN, TABLE).terminate("errors"))
                .then(QualityComponents.step(flow, "Standardize", "StandardizeValues", TABLE)
                        .terminate("errors"))
                .then(QualityComponents.step(flow, "Audit", "BuildAuditDimension", TABLE));
        bench.compare(
                ROWS,
                rows -> List.of(OrderLines.csv(rows, TWO_PERCENT)),
                bench.convertRecord(CSV, 1),
                new Contender(
                        "Screen, standardize, audit",
                        flow,
                        run -> WorkCheck.expect(
                                Long.parseLong(
                                        run.flow().only("Audit", "success").attribute("record.count")),
                                run.size(),
                                "rows audited")));
    }

    private static void stream(FlowTimer bench) {
        Contender screen = screen(bench, TABLE, 1, TWO_PERCENT);
        screen.flow().step(SCREEN).set("Batch Window", "1 hour");
        String check = ReasonabilityBenchmarks.CHECK;
        Flow volume =
                bench.flow("datasets: {orders: {key: [order_id], reasonability: [{metric: count, period: hour}]}}");
        volume.step(Inbox.FEED)
                .then(QualityComponents.step(volume, check, check, TABLE).terminate("errors"))
                .set("Batch Window", "1 hour");
        bench.compare(
                FLOWFILES,
                count -> OrderLines.lines(count, TWO_PERCENT)
                        .map(line -> LocalFlowFile.of(
                                line.substring(0, line.indexOf(',')) + ".csv", OrderLines.HEADER, Stream.of(line)))
                        .toList(),
                bench.convertRecord(CSV, 1),
                screen,
                new Contender(
                        check,
                        volume,
                        WorkCheck.growth("SELECT COUNT(*) FROM dq_measure_part", size -> size, "parts measured")));
    }

    /** Each bad row breaks one rule, so the store must gain one occurrence for each bad row and copy of the rules. */
    private static Contender screen(FlowTimer bench, RecordFormat format, int copies, int badEvery) {
        return screen(bench, format, OrderRules.rulebook(bench, copies), size -> (long) copies * (size / badEvery));
    }

    private static Contender screen(FlowTimer bench, RecordFormat format, String rulebook, IntToLongFunction faults) {
        Flow flow = bench.flow(rulebook);
        flow.step(Inbox.FEED)
                .then(QualityComponents.step(flow, SCREEN, SCREEN, format).terminate("errors"));
        return new Contender(SCREEN, flow, WorkCheck.faultsStored(faults));
    }

    private static Contender query(FlowTimer bench) {
        Flow flow = bench.flow();
        flow.step(Inbox.FEED)
                .then(flow.step("Query", ComponentType.standard("QueryRecord"))
                        .set("record-reader", CSV.sharedReader(flow))
                        .set("record-writer", CSV.sharedWriter(flow))
                        .set("tagged", OrderRules.query())
                        .terminate("original"));
        return new Contender("QueryRecord", flow, run -> {
            Stream<String> rows =
                    run.flow().only("Query", "tagged").text().lines().skip(1);
            return WorkCheck.expect(
                    rows.filter(row -> !row.endsWith(",")).count(), run.size() / TWO_PERCENT, "rows tagged");
        });
    }

    private static LocalFlowFile convert(FlowTimer bench, LocalFlowFile csv, RecordFormat format) {
        Flow flow = bench.flow();
        flow.step(Inbox.FEED)
                .then(flow.step("Convert", ComponentType.standard("ConvertRecord"))
                        .set("Record Reader", withSchema(CSV).sharedReader(flow))
                        .set("Record Writer", format.sharedWriter(flow)));
        try (RunningFlow running = bench.start(flow)) {
            FlowTimer.load(running, csv);
            return LocalFlowFile.of("orders", running.only("Convert", "success").bytes());
        }
    }

    private static RecordFormat withSchema(RecordFormat format) {
        Map<String, String> reading = new HashMap<>(format.reading());
        reading.putAll(Map.of("schema-access-strategy", "schema-text-property", "schema-text", OrderLines.SCHEMA));
        return new RecordFormat(format.reader(), reading, format.writer(), format.writing());
    }
}
