package org.nifidq.store.result;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.nifidq.api.ResultFiles;
import org.nifidq.core.model.value.Digests;
import org.nifidq.core.support.threads.Termination;
import org.nifidq.store.jdbc.Database;
import org.nifidq.store.jdbc.Sql;

/** The rows of {@code dq_result_file} for one directory setting on one node. */
public final class SqlResultFiles implements ResultFiles {
    private static final String SELECT =
            "SELECT f.file_path, f.flowfile_uuid, f.superseded_directory, f.content_digest FROM dq_result_file f";
    static final String OUTDATED = SELECT + """
             JOIN dq_run_fact r ON r.run_key = f.run_key
            LEFT JOIN dq_halt_dim h ON h.halt_id = f.halt_id
            WHERE (r.superseded_by IS NOT NULL OR r.outcome = 'discarded' OR h.status <> 'open'
                   OR (f.is_rejects = 1 AND r.open_rejects = 0
                       AND EXISTS (SELECT 1 FROM dq_correction_fact c WHERE c.rejecting_run_key = r.run_key))
                OR (f.is_rejects = 1 AND r.open_rejects > 0
                    AND r.open_rejects <= (SELECT SUM(s.discarded) FROM dq_load_share s WHERE s.run_key = r.run_key)))""";

    private final Database database;
    private final String node;
    private final String folderHash;

    public SqlResultFiles(Database database, String node, String directory) {
        this.database = database;
        this.node = node;
        this.folderHash = hash(directory);
    }

    @Override
    public Optional<Entry> at(String path) {
        return database.read(sql -> sql.first(SELECT + " WHERE f.path_hash = ?", SqlResultFiles::entry, hash(path)));
    }

    @Override
    public List<Entry> claim(Collection<Claim> claims) {
        // Two processors that share a directory lock their rows in the same order.
        List<Claim> ordered = claims.stream()
                .sorted(Comparator.comparing(claim -> claim.entry().path()))
                .toList();
        return database.write(sql -> {
            ordered.forEach(claim -> insert(sql, claim));
            List<Entry> outdated = ordered.stream()
                    .flatMap(claim -> sql
                            .query(
                                    OUTDATED + " AND f.path_hash = ?",
                                    SqlResultFiles::entry,
                                    hash(claim.entry().path()))
                            .stream())
                    .toList();
            // A terminated task that has waited for its turn must not replace its successor's claims.
            Termination.check();
            return outdated;
        });
    }

    @Override
    public List<Entry> outdated() {
        return database.read(sql -> sql.query(OUTDATED + " AND f.folder_hash = ?", SqlResultFiles::entry, folderHash));
    }

    @Override
    public void forget(Collection<Entry> entries) {
        if (!entries.isEmpty()) {
            database.write(sql -> {
                entries.forEach(entry -> sql.queue(
                        "DELETE FROM dq_result_file WHERE path_hash = ? AND flowfile_uuid = ?",
                        hash(entry.path()),
                        entry.flowFileUuid()));
                return entries.size();
            });
        }
    }

    private void insert(Sql sql, Claim claim) {
        Entry entry = claim.entry();
        Optional<Long> stated = claim.runKey().stream().boxed().findFirst();
        Optional<Long> runKey =
                switch (claim.kind()) {
                    case RESULT, REJECTS -> stated;
                    case FAILED ->
                        sql.number(
                                        "SELECT run_key FROM dq_run_fact WHERE flowfile_uuid = ? AND outcome = 'failed'",
                                        entry.flowFileUuid())
                                .or(() -> stated);
                    case DISCARDED -> Optional.empty();
                };
        sql.update(
                sql.dialect()
                        .upsert(
                                "dq_result_file",
                                "path_hash",
                                "folder_hash, file_path, flowfile_uuid, superseded_directory, content_digest, run_key, halt_id, is_rejects"),
                hash(entry.path()),
                folderHash,
                entry.path(),
                entry.flowFileUuid(),
                entry.supersededDirectory(),
                entry.digest(),
                runKey.orElse(null),
                claim.haltId().isPresent() ? claim.haltId().getAsLong() : null,
                claim.kind() == Kind.REJECTS);
    }

    private String hash(String path) {
        return Digests.ofParts(node, path);
    }

    static Entry entry(ResultSet row) throws SQLException {
        return new Entry(row.getString(1), row.getString(2), row.getString(3), row.getString(4));
    }
}
