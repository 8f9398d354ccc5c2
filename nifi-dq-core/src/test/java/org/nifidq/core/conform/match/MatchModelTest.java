package org.nifidq.core.conform.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nifidq.core.conform.match.Tables.engine;
import static org.nifidq.core.conform.match.Tables.merged;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nifidq.core.conform.match.compare.MatchField;
import org.nifidq.core.model.value.BadInputException;

class MatchModelTest {
    private static final MatchTable PEOPLE = Tables.people(800);
    private static final MatchResult LEARNED = engine("{}").match(PEOPLE);

    @Test
    void learnsWithoutLabels() {
        assertThat(merged(LEARNED))
                .isEqualTo(IntStream.range(0, 200)
                        .mapToObj(i -> List.of(4 * i, 4 * i + 1))
                        .collect(Collectors.toSet()));
    }

    @Test
    void aPinnedModelGivesTheSameResult() {
        MatchResult pinned = engine(LEARNED.model().toYaml()).match(PEOPLE);
        assertThat(pinned.model()).isEqualTo(LEARNED.model());
        assertThat(pinned.clusters()).isEqualTo(LEARNED.clusters());
    }

    @Test
    void aPinnedScoreDoesNotDependOnTheOtherRecords() {
        MatchTable two = new MatchTable(PEOPLE.columns(), PEOPLE.records().subList(0, 2));
        assertThat(engine("{}")
                        .match(two, LEARNED.model(), MatchConstraints.NONE)
                        .score(0))
                .isEqualTo(LEARNED.score(0));
    }

    @Test
    void everyPairThatIsMatchedIsPromisingAndFewOthersAre() {
        Map<Boolean, List<RecordPair>> neighbours = IntStream.range(1, 400)
                .mapToObj(row -> new RecordPair(row - 1, row))
                .collect(Collectors.partitioningBy(
                        pair -> LEARNED.cluster(pair.left()) == LEARNED.cluster(pair.right())));

        assertThat(engine("{}").promising(PEOPLE, neighbours.get(true), LEARNED.model()))
                .hasSize(100);
        assertThat(engine("{}").promising(PEOPLE, neighbours.get(false), LEARNED.model()))
                .hasSizeLessThan(10);
    }

    @Test
    void aModelFromCleanDataStillFindsLaterDuplicates() {
        List<MatchRecord> clean = IntStream.range(0, 800)
                .filter(row -> row % 4 != 1)
                .mapToObj(PEOPLE.records()::get)
                .toList();
        MatchModel model = engine("{}").learn(new MatchTable(PEOPLE.columns(), clean));
        assertThat(engine("{}").match(PEOPLE, model, MatchConstraints.NONE).clusters())
                .isEqualTo(LEARNED.clusters());
    }

    @Test
    void duplicatesShareAKeyWhateverTheOrderOfTheColumns() {
        MatchRecord original = PEOPLE.records().get(0);
        long[] keys = LEARNED.model().blockingKeys(PEOPLE.columns()).apply(original);
        assertThat(LEARNED.model()
                        .blockingKeys(PEOPLE.columns())
                        .apply(PEOPLE.records().get(1)))
                .containsAnyOf(keys);
        assertThat(LEARNED.model()
                        .blockingKeys(PEOPLE.columns().reversed())
                        .apply(new MatchRecord("", "", original.values().reversed())))
                .containsExactly(keys);
    }

    @Test
    void exportsNoSensitiveOrErasedValue() {
        String surname = LEARNED.model()
                .fields()
                .get(1)
                .values()
                .common()
                .keySet()
                .iterator()
                .next();
        assertThat(LEARNED.model().toYaml()).contains(surname);
        assertThat(LEARNED.model().toYaml(Set.of("Surname"))).doesNotContain(surname);
        assertThat(LEARNED.model()
                        .without(List.of(surname.toUpperCase(Locale.ROOT)))
                        .toYaml())
                .doesNotContain(surname);
    }

    @Test
    void aSharedRareNameCountsForMoreThanACommonOne() {
        MatchTable table = Tables.of(
                "first_name|surname|born",
                600,
                row -> Tables.word(row, 1, 200) + "|" + (row % 3 == 0 ? "Smith" : Tables.word(row, 2, 300)) + "|"
                        + Tables.born(row));
        MatchModel model = engine("{}").learn(table);
        MatchResult result = engine("threshold: 0.01").match(Tables.of("""
                first_name|surname|born
                Ann|Smith|1980-01-02
                Ann|Smith|1980-01-02
                Ann|Quirke|1951-10-12
                Ann|Quirke|1951-10-12
                """), model, MatchConstraints.NONE);
        assertThat(result.clusterCount()).isEqualTo(2);
        assertThat(result.score(2)).isGreaterThan(result.score(0));
    }

    @Test
    void oneRecordThatResemblesTwoPeopleDoesNotJoinThem() {
        MatchResult result = engine("{}").match(Tables.of("""
                first_name|surname|born|city|phone
                Ann|Lee|1980-01-02|Oslo|5551112222
                Ann|Lee|1980-01-02|Oslo|5551112222
                Ann|Lee|||
                Ann|Lee|1980-01-02||5559870000
                Ann|Ray||Bern|5559870000
                Ann|Ray|1955-10-20|Bern|5559870000
                Ann|Ray|1955-10-20|Bern|5559870000
                """), LEARNED.model(), MatchConstraints.NONE);
        assertThat(result.cluster(0)).isEqualTo(result.cluster(1)).isNotEqualTo(result.cluster(5));
        assertThat(result.cluster(5)).isEqualTo(result.cluster(6));
    }

    @Test
    void aColumnThatRepeatsOthersIsCountedOnce() {
        MatchModel model = engine("{}").learn(Tables.of("full_name|first_name|surname|dq_flags", 200, row -> {
            String first = Tables.word(row, 1, 50);
            String last = Tables.word(row, 2, 90);
            return first + " " + last + "|" + first + "|" + last + "|late";
        }));
        assertThat(model.fields()).extracting(MatchField::name).containsExactly("first_name", "surname");
    }

    @Test
    void refusesInputThatSharesNoColumnWithTheModel() {
        assertThatThrownBy(() -> engine("{}").match(Tables.of("title\nDune"), LEARNED.model(), MatchConstraints.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("surname");
    }
}
