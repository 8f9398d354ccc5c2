package org.nifidq.store;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.nifidq.api.Amendments;
import org.nifidq.api.AuditHistory;
import org.nifidq.api.ChangeBrowser;
import org.nifidq.api.FactColumns;
import org.nifidq.api.Heartbeats;
import org.nifidq.api.HeldRuns;
import org.nifidq.api.Incidents;
import org.nifidq.api.LibrarySteward;
import org.nifidq.api.LibraryStore;
import org.nifidq.api.LoadBrowser;
import org.nifidq.api.Monitoring;
import org.nifidq.api.ProfileHistory;
import org.nifidq.api.QualityStore;
import org.nifidq.api.Quarantine;
import org.nifidq.api.RejectStore;
import org.nifidq.api.ResultFiles;
import org.nifidq.api.RulesInForce;
import org.nifidq.api.Run;
import org.nifidq.api.Steward;
import org.nifidq.api.StoreException;
import org.nifidq.api.StoreTransaction;
import org.nifidq.api.Subscriptions;
import org.nifidq.api.ValueMappings;
import org.nifidq.api.VolumeBrowser;
import org.nifidq.core.amend.Amendment;
import org.nifidq.core.clean.quarantine.ValueCipher;
import org.nifidq.core.clean.reasonability.history.MeasurementStore;
import org.nifidq.core.clean.screen.LoadHistory;
import org.nifidq.core.deliver.dimension.DimensionSettings;
import org.nifidq.core.deliver.fact.Members;
import org.nifidq.core.deliver.fact.RekeyLog;
import org.nifidq.core.deliver.report.history.ReportHistory;
import org.nifidq.core.model.rule.Batch;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.run.FileParts;
import org.nifidq.core.run.LoadPlace;
import org.nifidq.core.support.threads.Termination;
import org.nifidq.store.amend.AmendmentOverlay;
import org.nifidq.store.amend.AmendmentRows;
import org.nifidq.store.amend.SqlAmendments;
import org.nifidq.store.browse.SqlChangeBrowser;
import org.nifidq.store.browse.SqlLoadBrowser;
import org.nifidq.store.browse.SqlVolumeBrowser;
import org.nifidq.store.fact.SqlRekeyLog;
import org.nifidq.store.history.MeasurementReads;
import org.nifidq.store.history.ProfileFacts;
import org.nifidq.store.history.SqlLoadHistory;
import org.nifidq.store.history.StepColumns;
import org.nifidq.store.incident.RulebookRefusals;
import org.nifidq.store.incident.SqlIncidents;
import org.nifidq.store.incident.SqlMonitoring;
import org.nifidq.store.incident.StoredIncidents;
import org.nifidq.store.jdbc.Database;
import org.nifidq.store.jdbc.Migrations;
import org.nifidq.store.jdbc.Sql;
import org.nifidq.store.library.LibraryJournal;
import org.nifidq.store.library.LibraryReviews;
import org.nifidq.store.library.SqlLibrary;
import org.nifidq.store.library.SqlLibrarySteward;
import org.nifidq.store.library.SqlMembers;
import org.nifidq.store.library.SqlSubscriptions;
import org.nifidq.store.library.StoredLibrary;
import org.nifidq.store.quarantine.QuarantineRetention;
import org.nifidq.store.quarantine.SqlQuarantine;
import org.nifidq.store.quarantine.SqlRejectStore;
import org.nifidq.store.quarantine.StandingFixCache;
import org.nifidq.store.report.SqlReportHistory;
import org.nifidq.store.report.SqlRoutes;
import org.nifidq.store.result.FolderResults;
import org.nifidq.store.result.SqlResultFiles;
import org.nifidq.store.run.AuditFacts;
import org.nifidq.store.run.FilePartReads;
import org.nifidq.store.run.LoadProgressReads;
import org.nifidq.store.run.LockingTransaction;
import org.nifidq.store.run.SqlHeldRuns;
import org.nifidq.store.run.SqlSteward;
import org.nifidq.store.star.EventFacts;
import org.nifidq.store.steward.SqlHeartbeats;
import org.nifidq.store.steward.SqlValueMappings;

/** The store on a database, which opening it migrates. */
public final class SqlStore implements QualityStore, AutoCloseable {
    private static final int PRUNED_AT_ONCE = 1000;
    private static final int SECRET_BYTES = 32;

    private final Database database;
    private final Heartbeats heartbeats;
    private final Map<List<Object>, Long> knownKeys = new ConcurrentHashMap<>();

    public SqlStore(Database database) {
        this.database = database;
        this.heartbeats = new SqlHeartbeats(database);
        try {
            new Migrations(database).migrate();
        } catch (StoreException e) {
            database.close();
            throw e;
        }
    }

    @Override
    public StoreTransaction begin() {
        return new SqlTransaction(transaction());
    }

    @Override
    public LibraryStore library(String dataset) {
        return new SqlLibrary(database, dataset);
    }

    @Override
    public Members members(String dataset) {
        return new SqlMembers(database, dataset);
    }

    @Override
    public RekeyLog rekeyLog(String processorId, String dataset, FactColumns columns) {
        return new SqlRekeyLog(database, processorId, dataset, columns);
    }

    @Override
    public LoadPlace place(Run run) {
        return database.read(sql -> new LoadProgressReads(sql, run).place());
    }

    @Override
    public FileParts fileParts(Run run) {
        return database.read(sql -> new FilePartReads(sql, run).parts());
    }

    @Override
    public HeldRuns heldRuns() {
        return new SqlHeldRuns(database);
    }

    @Override
    public Steward steward() {
        return new SqlSteward(database, this::transaction);
    }

    @Override
    public RejectStore rejects() {
        return new SqlRejectStore(database);
    }

    @Override
    public Map<List<String>, String> stewardTargets(String dataset, String ruleId) {
        return database.read(sql -> SqlValueMappings.targets(sql, dataset, ruleId));
    }

    public Quarantine quarantine(Supplier<RulesInForce> rules) {
        return new SqlQuarantine(database, rules);
    }

    public ValueMappings valueMappings(Supplier<RulesInForce> rules) {
        return new SqlValueMappings(database, rules);
    }

    public Incidents incidents(String rulebookPlace, Supplier<Rulebook> rulebook) {
        return new SqlIncidents(database, rulebookPlace, rulebook);
    }

    public RulebookRefusals rulebookRefusals() {
        return new RulebookRefusals(database);
    }

    @Override
    public Monitoring monitoring() {
        return new SqlMonitoring(database);
    }

    /** @param onOutdated is told of each amendment that a change of the files ends */
    public AmendmentOverlay overlay(Supplier<Rulebook> files, Clock clock, Consumer<Amendment> onOutdated) {
        return new AmendmentOverlay(database, files, clock, this::register, onOutdated);
    }

    public Amendments amendments(AmendmentOverlay overlay, Function<Rulebook, RulesInForce> rulesOf) {
        return new SqlAmendments(database, overlay, rulesOf);
    }

    public Heartbeats heartbeats() {
        return heartbeats;
    }

    public StandingFixCache standingFixes(ValueCipher cipher) {
        return new StandingFixCache(database, cipher);
    }

    @Override
    public ResultFiles resultFiles(String node, String directory) {
        return new SqlResultFiles(database, node, directory);
    }

    /** The result files below one folder, whichever step wrote them. */
    public FolderResults folderResults(Path folder) {
        return new FolderResults(database, folder);
    }

    @Override
    public ReportHistory history() {
        return new SqlReportHistory(database);
    }

    @Override
    public LoadBrowser loadBrowser() {
        return new SqlLoadBrowser(database);
    }

    @Override
    public VolumeBrowser volumeBrowser() {
        return new SqlVolumeBrowser(database);
    }

    @Override
    public ChangeBrowser changeBrowser() {
        return new SqlChangeBrowser(database);
    }

    @Override
    public LibrarySteward librarySteward(Dataset dataset) {
        return new SqlLibrarySteward(database, dataset);
    }

    @Override
    public Subscriptions subscriptions(String dataset, DimensionSettings settings) {
        return new SqlSubscriptions(database, Sql.name(dataset), settings);
    }

    /** A library for the command line, which may have no rulebook. */
    public StoredLibrary storedLibrary(String dataset) {
        return new StoredLibrary(database, Sql.name(dataset));
    }

    @Override
    public AuditHistory auditHistory() {
        return new AuditFacts(database);
    }

    @Override
    public LoadHistory memory(Batch batch) {
        return new SqlLoadHistory(database, batch);
    }

    @Override
    public MeasurementStore measurements() {
        return new MeasurementReads(database);
    }

    @Override
    public ProfileHistory profileHistory() {
        return new ProfileFacts(database);
    }

    /** Adds the rulebook's sources, and a row for each version of a screen that is new. */
    public void register(Rulebook rulebook) {
        try (LockingTransaction transaction = transaction()) {
            rulebook.sources().values().forEach(transaction.dimensions()::declare);
            rulebook.datasets()
                    .forEach((name, dataset) -> dataset.screens()
                            .forEach(screen -> transaction.dimensions().screen(name, screen.definition())));
            SqlRoutes.register(transaction.sql(), rulebook);
            transaction.commit();
        }
    }

    /** The store's own secret for hashing sensitive values, made at random on first use. */
    public String hashSecret() {
        byte[] random = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(random);
        return database.write(sql -> {
            sql.update(
                    sql.dialect().insertIfAbsent("dq_setting", "setting_name, setting_value"),
                    "hash_secret",
                    HexFormat.of().formatHex(random));
            return sql.first(
                            "SELECT setting_value FROM dq_setting WHERE setting_name = 'hash_secret'",
                            row -> row.getString(1))
                    .orElseThrow();
        });
    }

    /** Removes the events and the batches' keys from before a time, in small transactions, until done or interrupted. Totals stay. */
    public long prune(Instant before) {
        inSteps(sql -> SqlLoadHistory.deleteOldest(sql, before, PRUNED_AT_ONCE));
        inSteps(sql -> SqlLoadHistory.deleteOldestNotes(sql, before, PRUNED_AT_ONCE));
        inSteps(sql -> LibraryJournal.deleteOldest(sql, before, PRUNED_AT_ONCE));
        inSteps(sql -> LibraryReviews.deleteOldest(sql, before, PRUNED_AT_ONCE));
        inSteps(sql -> new StoredIncidents(sql).deleteOldest(before, PRUNED_AT_ONCE));
        database.write(sql -> new AmendmentRows(sql).deleteEnded(before) + StepColumns.deleteOld(sql, before));
        QuarantineRetention quarantine = new QuarantineRetention(before, PRUNED_AT_ONCE);
        inSteps(quarantine::deleteRecords);
        inSteps(quarantine::deleteStandingCorrections);
        return inSteps(sql -> EventFacts.deleteOldest(sql, before, PRUNED_AT_ONCE));
    }

    @Override
    public void close() {
        database.close();
    }

    private LockingTransaction transaction() {
        return new LockingTransaction(database.begin(), knownKeys);
    }

    private long inSteps(Function<Sql, Integer> deletion) {
        long total = 0;
        int removed;
        do {
            removed = database.write(deletion);
            total += removed;
        } while (removed == PRUNED_AT_ONCE && !Termination.isRequested());
        return total;
    }
}
