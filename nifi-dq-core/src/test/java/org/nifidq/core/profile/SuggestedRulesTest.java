package org.nifidq.core.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifidq.core.rulebook.RulebookParser;
import org.nifidq.core.rulebook.Trial;
import org.nifidq.core.value.Column;

class SuggestedRulesTest {
    static Stream<Named<DirtyTables.Pair>> dirtyTables() {
        return Stream.of(
                Named.of("conflicting copies", DirtyTables.conflictingCopies(1)),
                Named.of("mixed units", DirtyTables.mixedUnits(2)),
                Named.of("mixed formats", DirtyTables.mixedFormats(3)));
    }

    @Test
    void findTheWrongCellsOfTheHospitalTable() {
        Sheet dirty = Sheet.shared("profiling/hospital.dirty.csv");
        assertThat(f1(dirty, Sheet.shared("profiling/hospital.clean.csv"))).isGreaterThan(0.85);
    }

    @ParameterizedTest
    @MethodSource("dirtyTables")
    void findOtherKindsOfDirt(DirtyTables.Pair table) {
        assertThat(f1(table.dirty(), table.clean())).isGreaterThan(0.85);
    }

    @ParameterizedTest
    @MethodSource("dirtyTables")
    void failNothingInATableWithoutFindings(DirtyTables.Pair table) {
        assertThat(table.clean().messages()).isEmpty();
        assertThat(table.clean().screen(table.clean().rulebook()).messages()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dirtyTables")
    void failOnlyWhatAFindingShows(DirtyTables.Pair table) {
        ProfileResult result = table.dirty().result();
        Map<String, Long> blamed = table.dirty().blamedBy(result.rulebook()).stream()
                .collect(Collectors.groupingBy(Sheet.Cell::column, Collectors.counting()));
        blamed.forEach((column, cells) -> assertThat(result.profile().findings().stream()
                        .filter(finding -> finding.columns().contains(column))
                        .mapToLong(finding -> finding.rows())
                        .sum())
                .as(column)
                .isGreaterThanOrEqualTo(cells));
    }

    @ParameterizedTest
    @ValueSource(strings = {"abalone", "bridges", "breast-cancer-wisconsin", "hospital.clean"})
    void holdForTheOtherHalfOfACleanTable(String name) {
        for (int seed = 0; seed < 3; seed++) {
            List<Sheet> halves = Sheet.shared("profiling/" + name + ".csv").halves(seed);
            Trial trial = halves.getLast().screen(halves.getFirst().rulebook());
            assertThat(Set.copyOf(trial.failedRecords()).size()
                            / (double) trial.rows().size())
                    .as("%s", trial.messages())
                    .isLessThan(0.01);
        }
    }

    @Test
    void aPlaceholderIsAFaultOnlyWhereTheSourceLeavesBlanks() {
        Sheet marked =
                Sheet.of("size|note", 100, i -> (i % 5 == 0 ? "N/A" : "" + i) + "|" + (i % 2 == 0 ? "N/A" : "fine"));
        Sheet mixed =
                Sheet.of("size|note", 100, i -> (i % 5 == 0 ? "N/A" : "" + i % 7) + "|" + (i % 2 == 0 ? "" : "fine"));
        assertThat(marked.screen(marked.rulebook()).failures()).isEmpty();
        assertThat(mixed.screen(mixed.rulebook()).failures()).hasSize(20).startsWith("size-type@1");
    }

    @Test
    void aHistoryIsNotTakenForConflictingCopies() {
        Sheet history = Sheet.of(
                "year|worker|employer|town",
                1000,
                i -> (2010 + i % 10) + "|w" + i / 10 + "|e" + (i / 10 * 7 + i % 10 / 7) % 61 + "|t"
                        + (i / 10 * 3 + i % 10 / 6) % 43);
        assertThat(history.screen(history.rulebook()).failures()).isEmpty();
    }

    @Test
    void boundsAreNotFittedToTheLoad() {
        String rulebook =
                Sheet.of("amount", 500, i -> String.valueOf(10 + i % 90)).rulebook();
        assertThat(Sheet.of("amount\n2\n5000\n-3").screen(rulebook).failures())
                .containsExactly("amount-not-negative@3");
    }

    @Test
    void everyCommentedFixAndScreenLoadsOnceUncommented() {
        String rulebook = Sheet.shared("retail/online_retail_2010-12.csv")
                .rulebook()
                .replaceAll("(?m)^( +)# (- id:|  \\w+:|  # fix:)", "$1$2")
                .replace("# fix:", "fix:");
        assertThat(rulebook).contains("\n        fix: majority", "\n      - id: row-once");
        assertThat(RulebookParser.parse(rulebook, Path.of(".")).dataset("").screens())
                .hasSizeGreaterThan(15);
    }

    @Test
    void oddNamesAndValuesStayThemselves() {
        List<String> names = List.of(
                "net wt.", "a: b #c", "it's \"x\"", "null", "two\nlines", "- [x]", "<<", "", "Größe", "größe", "${x}");
        List<String> values = List.of("NO", "a'b", "x\ny: z", "~", "*ref", "\\");
        Random random = new Random(1);
        Sheet sheet = new Sheet(
                names,
                IntStream.range(0, 300)
                        .mapToObj(row -> names.stream()
                                .map(name -> values.get(random.nextInt(values.size())))
                                .toArray(String[]::new))
                        .toList());
        String rulebook = sheet.rulebook();
        assertThat(RulebookParser.parse(rulebook, Path.of("."))
                        .dataset("")
                        .columns()
                        .declared())
                .extracting(Column::name)
                .containsExactlyElementsOf(names.stream()
                        .filter(name -> !Set.of("<<", "").contains(name))
                        .toList());
        assertThat(rulebook).contains("valid_values");
        assertThat(sheet.screen(rulebook).messages()).isEmpty();
    }

    private static double f1(Sheet dirty, Sheet clean) {
        Set<Sheet.Cell> wrong = dirty.differencesFrom(clean);
        Set<Sheet.Cell> found = dirty.blamedBy(dirty.rulebook());
        return 2.0 * found.stream().filter(wrong::contains).count() / (found.size() + wrong.size());
    }
}
