package org.nifidq.store.library;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nifidq.api.LibraryStore;
import org.nifidq.core.conform.library.journal.FormerRecord;
import org.nifidq.core.conform.library.journal.JournalEntry;
import org.nifidq.core.conform.library.journal.JournalRevision;
import org.nifidq.core.conform.library.model.LibraryBacklog;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.library.model.LibrarySpill;
import org.nifidq.core.conform.library.model.LibraryState;
import org.nifidq.core.conform.library.model.PairIds;
import org.nifidq.core.conform.library.model.PendingDelivery;
import org.nifidq.core.conform.library.model.SourceKey;
import org.nifidq.core.conform.library.model.StewardDecision;
import org.nifidq.core.deliver.dimension.DimensionRow;
import org.nifidq.core.deliver.dimension.MemberAttributes;
import org.nifidq.core.deliver.dimension.ValidityPeriod;
import org.nifidq.core.model.value.Digests;
import org.nifidq.core.model.value.Values;
import org.nifidq.store.jdbc.Sql;
import org.nifidq.store.jdbc.SqlAccess;

/** Reads a match library, always through an index. */
public final class SqlLibrary implements LibraryStore {
    private static final int PAGE = 2000;
    private static final int HASH_DIGITS = 32;
    private static final long SALT = 0x9E3779B97F4A7C15L;

    private final SqlAccess store;
    private final String dataset;
    private long key;

    public SqlLibrary(SqlAccess store, String dataset) {
        this.store = store;
        this.dataset = Sql.name(dataset);
    }

    static String hash(SourceKey id) {
        return Digests.ofParts(Values.foldCase(id.source()), id.key()).substring(0, HASH_DIGITS);
    }

    /** Libraries share one table of blocks, with one number for its key. Salting twice gives the key back. */
    static long salted(long blockingKey, long library) {
        return blockingKey ^ (library * SALT);
    }

    @Override
    public PairIds pairIds(List<String> compared) {
        return new PairIds(secret(), compared);
    }

    /** A service makes the store's secret when it is enabled, and so before any load. */
    String secret() {
        return store.read(sql -> sql.first(
                        "SELECT setting_value FROM dq_setting WHERE setting_name = 'hash_secret'",
                        row -> row.getString(1)))
                .orElse("");
    }

    @Override
    public LibraryState state() {
        return store.read(sql -> sql.first(
                        "SELECT * FROM dq_library WHERE dataset = ?",
                        row -> new LibraryState(
                                row.getLong("revision"),
                                row.getLong("last_record"),
                                row.getLong("removed_records"),
                                row.getLong("last_match_key"),
                                row.getLong("last_surrogate_key"),
                                row.getLong("last_decision"),
                                row.getLong("dimension_version"),
                                row.getLong("model_version"),
                                LibraryJson.read(row.getString("column_names"), LibraryJson.NAMES),
                                date(row, "latest_date"),
                                row.getString("rules_hash")),
                        dataset))
                .orElse(LibraryState.EMPTY);
    }

    @Override
    public String model(long version) {
        return store.read(sql -> sql.first(
                        "SELECT model FROM dq_library_model WHERE library_key = ? AND model_version = ?",
                        row -> row.getString(1),
                        key(sql),
                        version))
                .orElseThrow();
    }

    @Override
    public List<LibraryRecord> find(Collection<SourceKey> ids) {
        return select(
                "dq_library_record",
                "key_hash",
                ids.stream().map(SqlLibrary::hash).toList(),
                SqlLibrary::record);
    }

    @Override
    public List<LibraryRecord> records(Collection<Long> numbers) {
        return select("dq_library_record", "record_number", numbers, SqlLibrary::record);
    }

    @Override
    public List<Long> matchKeysOf(Collection<Long> numbers) {
        return select("match_key", "dq_library_record", "record_number", numbers, row -> row.getLong(1));
    }

    @Override
    public List<LibraryRecord> members(Collection<Long> matchKeys) {
        return select("dq_library_record", "match_key", matchKeys, SqlLibrary::record);
    }

    @Override
    public void forEachRecord(Consumer<LibraryRecord> action) {
        scan("dq_library_record", "record_number", SqlLibrary::record, LibraryRecord::number, action);
    }

    @Override
    public void forRecordsOf(String source, Consumer<List<LibraryRecord>> action) {
        // Databases differ in what they take for the same letters, so the spellings are compared here.
        List<String> spellings = store.read(sql -> sql.query(
                "SELECT DISTINCT source_system FROM dq_library_record WHERE library_key = ?",
                row -> row.getString(1),
                key(sql)));
        for (String spelling :
                spellings.stream().filter(source::equalsIgnoreCase).toList()) {
            List<LibraryRecord> page = List.of();
            do {
                long after = page.isEmpty() ? 0 : page.getLast().number();
                page = store.read(sql -> sql.query(
                        "SELECT * FROM dq_library_record WHERE library_key = ? AND source_system = ? AND record_number > ? ORDER BY record_number LIMIT "
                                + PAGE,
                        SqlLibrary::record,
                        key(sql),
                        spelling,
                        after));
                action.accept(page);
            } while (page.size() == PAGE);
        }
    }

    @Override
    public Optional<LocalDate> nextFullLoad(String source, LocalDate after, Set<Long> except) {
        return store.read(sql -> new LibraryJournal(sql, key(sql)).nextFullLoad(source, after, except));
    }

    @Override
    public Map<Long, long[]> blocks(Collection<Long> blockingKeys) {
        long library = store.read(this::key);
        return select(
                        "block_key, record_numbers",
                        "dq_library_block",
                        "block_key",
                        blockingKeys.stream()
                                .map(block -> salted(block, library))
                                .toList(),
                        row -> Map.entry(
                                salted(row.getLong("block_key"), library), numbers(row.getString("record_numbers"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public List<StewardDecision> decisions(Collection<Long> records) {
        return Stream.of("left_record", "right_record")
                .flatMap(side -> select("dq_library_decision", side, records, SqlLibrary::decision).stream())
                .distinct()
                .toList();
    }

    @Override
    public List<DimensionRow> rowsOf(Collection<Long> matchKeys) {
        return select("dq_library_row", "match_key", matchKeys, SqlLibrary::row);
    }

    @Override
    public List<DimensionRow> rows(Collection<Long> surrogateKeys) {
        return select("dq_library_row", "surrogate_key", surrogateKeys, SqlLibrary::row);
    }

    @Override
    public void forEachRow(Consumer<DimensionRow> action) {
        scan("dq_library_row", "surrogate_key", SqlLibrary::row, DimensionRow::surrogateKey, action);
    }

    @Override
    public Set<Long> predecessors(Collection<Long> surrogateKeys) {
        return Set.copyOf(select(
                "dq_library_rekey", "new_surrogate_key", surrogateKeys, row -> row.getLong("old_surrogate_key")));
    }

    @Override
    public Set<Long> aliases(Collection<Long> matchKeys) {
        return Set.copyOf(select("dq_library_alias", "match_key", matchKeys, row -> row.getLong("alias_key")));
    }

    @Override
    public List<JournalRevision> journalFrom(long revision) {
        return store.read(sql -> new LibraryJournal(sql, key(sql)).from(revision));
    }

    @Override
    public void forRecordsChangedBy(Collection<Long> revisions, Consumer<List<Long>> action) {
        for (long revision : revisions) {
            List<Long> page = List.of();
            do {
                long after = page.isEmpty() ? 0 : page.getLast();
                page = store.read(sql -> sql.query(
                        "SELECT record_number FROM dq_library_undo WHERE library_key = ? AND revision = ? AND record_number > ? ORDER BY record_number LIMIT "
                                + PAGE,
                        row -> row.getLong(1),
                        key(sql),
                        revision,
                        after));
                action.accept(page);
            } while (page.size() == PAGE);
        }
    }

    @Override
    public void forEachDecision(Consumer<StewardDecision> action) {
        scan("dq_library_decision", "decision_number", SqlLibrary::decision, StewardDecision::number, action);
    }

    @Override
    public List<JournalEntry> journalOf(Collection<Long> records, long fromRevision) {
        return select(
                "dq_library_undo",
                "revision >= " + fromRevision + " AND record_number",
                records,
                LibraryJournal::entry);
    }

    @Override
    public Map<SourceKey, FormerRecord> formerRecords(Collection<SourceKey> ids) {
        Map<String, SourceKey> byHash = new HashMap<>();
        ids.forEach(id -> byHash.put(hash(id), id));
        return select(
                        "dq_library_former_record",
                        "key_hash",
                        byHash.keySet(),
                        row -> Map.entry(
                                requireNonNull(byHash.get(row.getString("key_hash"))),
                                new FormerRecord(row.getLong("record_number"), row.getLong("match_key"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public LibraryBacklog backlog(String flowFileUuid, LibrarySpill spill) {
        return store.read(sql -> LibraryOutbox.backlog(sql, key(sql), spill)
                .replacing(new LibraryJournal(sql, key(sql)).replaced(flowFileUuid)));
    }

    @Override
    public boolean hasStewardChanges(Delivery delivery) {
        return store.read(sql -> LibraryOutbox.hasStewardChanges(sql, key(sql), delivery));
    }

    @Override
    public Optional<PendingDelivery> owed(Delivery delivery, LibrarySpill spill) {
        return store.read(sql -> new LibraryOutbox(sql, key(sql), delivery).owed(spill));
    }

    @Override
    public void delivered(Delivery delivery) {
        store.write(sql -> new LibraryOutbox(sql, key(sql), delivery).delivered());
    }

    /** 0 until the first revision is committed. */
    private long key(Sql sql) {
        if (key == 0) {
            key = sql.number("SELECT library_key FROM dq_library WHERE dataset = ?", dataset)
                    .orElse(0L);
        }
        return key;
    }

    private <K extends Comparable<K>, T> List<T> select(
            String table, String column, Collection<K> keys, Sql.Mapper<T> mapper) {
        return select("*", table, column, keys, mapper);
    }

    private <K extends Comparable<K>, T> List<T> select(
            String wanted, String table, String column, Collection<K> keys, Sql.Mapper<T> mapper) {
        if (keys.isEmpty()) {
            return List.of();
        }
        return store.read(sql -> sql.queryIn(
                "SELECT " + wanted + " FROM " + table + " WHERE library_key = ? AND " + column,
                keys.stream().sorted().toList(),
                mapper,
                key(sql)));
    }

    private <T> void scan(
            String table, String column, Sql.Mapper<T> mapper, ToLongFunction<T> position, Consumer<T> action) {
        List<T> page = List.of();
        do {
            long after = page.isEmpty() ? 0 : position.applyAsLong(page.getLast());
            page = store.read(sql -> sql.query(
                    "SELECT * FROM " + table + " WHERE library_key = ? AND " + column + " > ? ORDER BY " + column
                            + " LIMIT " + PAGE,
                    mapper,
                    key(sql),
                    after));
            page.forEach(action);
        } while (page.size() == PAGE);
    }

    private static long[] numbers(String list) {
        String[] texts = list.split(",", -1);
        long[] numbers = new long[texts.length];
        Arrays.setAll(numbers, i -> Long.parseLong(texts[i]));
        return numbers;
    }

    private static LibraryRecord record(ResultSet row) throws SQLException {
        return new LibraryRecord(
                row.getLong("record_number"),
                new SourceKey(row.getString("source_system"), row.getString("natural_key")),
                row.getString("record_id"),
                row.getLong("match_key"),
                row.getDouble("match_score"),
                LibraryJson.read(row.getString("versions"), LibraryJson.VERSIONS));
    }

    private static StewardDecision decision(ResultSet row) throws SQLException {
        return new StewardDecision(
                row.getLong("decision_number"),
                StewardDecision.Answer.valueOf(row.getString("decision").toUpperCase(Locale.ROOT)),
                row.getLong("left_record"),
                row.getLong("right_record"),
                row.getString("column_name"),
                row.getString("chosen_value"),
                row.getString("decided_by"),
                row.getString("reason"),
                date(row, "business_date"));
    }

    static DimensionRow row(ResultSet row) throws SQLException {
        String flags = row.getString("flags");
        MemberAttributes attributes = new MemberAttributes(
                LibraryJson.read(row.getString("attributes"), LibraryJson.VALUES),
                flags.isEmpty() ? List.of() : List.of(flags.split(",")),
                row.getString("survived_from"),
                row.getInt("member_count"),
                row.getDouble("quality_score"));
        return new DimensionRow(
                row.getLong("surrogate_key"),
                row.getLong("match_key"),
                new ValidityPeriod(date(row, "valid_from"), date(row, "valid_to")),
                attributes,
                row.getObject("merged_into") == null ? null : row.getLong("merged_into"),
                row.getInt("is_held") == 1
                        ? LibraryJson.read(row.getString("held_attributes"), LibraryJson.VALUES)
                        : null);
    }

    private static LocalDate date(ResultSet row, String column) throws SQLException {
        return LocalDate.parse(row.getString(column));
    }
}
