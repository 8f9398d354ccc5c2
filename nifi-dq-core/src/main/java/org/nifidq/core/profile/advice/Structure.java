package org.nifidq.core.profile.advice;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nifidq.core.profile.column.ColumnFacts;
import org.nifidq.core.profile.join.JoinSearch;
import org.nifidq.core.profile.structure.DependencySearch;
import org.nifidq.core.profile.structure.NearDependency;
import org.nifidq.core.profile.structure.RelationSearch;
import org.nifidq.core.profile.structure.Repeats;

/** What holds between the columns, and between this table and others. */
public record Structure(
        Repeats duplicateRows,
        List<Repeats> nearlyUnique,
        DependencySearch dependencies,
        List<RelationSearch.Found> relations,
        List<JoinSearch.Found> joins) {
    /** The columns of keys, determinants and relations. */
    Set<String> groupingColumns() {
        return Stream.of(
                        nearlyUnique.stream().map(Repeats::columns),
                        dependencies.found().stream()
                                .filter(NearDependency::trusted)
                                .map(NearDependency::determinant),
                        relations.stream().map(RelationSearch.Found::columns))
                .flatMap(lists -> lists)
                .flatMap(List::stream)
                .map(ColumnFacts::name)
                .collect(Collectors.toSet());
    }
}
