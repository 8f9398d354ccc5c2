package org.nifidq.core.model.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValueCodesTest {
    private final ColumnBinder binder =
            new ColumnBinder(Columns.NONE, Header.of(List.of("a")), Map.of(), ZoneOffset.UTC);
    private final BoundColumn number = binder.bind("a", ValueType.DECIMAL);

    @Test
    void twoTextsNeverShareACode() {
        IntStream.range(0, 10).forEach(screen -> binder.askForCodes("a"));
        ValueCodes codes = binder.valueCodes();
        Random random = new Random(1);
        // These differ in the bits that neighbours share in a key.
        String alphabet = "\0\1\u0080\u0081a\u00E1\u4000";
        Map<Integer, Object> texts = new HashMap<>();
        for (int round = 0; round < 60; round++) {
            RowChunk chunk = chunk(
                    codes,
                    i -> random.ints(random.nextInt(12), 0, random.nextBoolean() ? 2 : alphabet.length())
                            .collect(
                                    StringBuilder::new,
                                    (text, letter) -> text.append(alphabet.charAt(letter)),
                                    StringBuilder::append)
                            .toString());
            for (int i = 0; i < chunk.size(); i++) {
                Object text = chunk.get(i).get(0);
                if (chunk.codes(0)[i] != ValueCodes.NONE) {
                    assertThat(texts.computeIfAbsent(chunk.codes(0)[i], code -> text))
                            .isEqualTo(text);
                }
            }
        }
        assertThat(texts).hasSizeGreaterThan(5000);
    }

    @Test
    void equalTextsAreParsedOnceUntilOneIsReplaced() {
        RowChunk chunk = chunk(binder.valueCodes(), i -> "1234.50");

        assertThat(number.value(chunk.get(0))).isSameAs(number.value(chunk.get(1)));

        chunk.get(1).set(0, "7");
        chunk.get(2).set(0, null);

        assertThat(number.value(chunk.get(1))).isEqualTo(new BigDecimal("7"));
        assertThat(number.value(chunk.get(2))).isNull();
        assertThat(chunk.get(2).copy().get(0)).isNull();
        assertThat(number.value(chunk.get(3))).isEqualTo(new BigDecimal("1234.50"));
    }

    @Test
    void aColumnWhoseValuesDoNotRepeatIsGivenUp() {
        ValueCodes codes = binder.valueCodes();
        Random random = new Random(1);
        for (int round = 0; round < 10; round++) {
            chunk(codes, i -> String.valueOf(random.nextLong()));
        }

        assertThat(codes.isEmpty()).isTrue();
    }

    private RowChunk chunk(ValueCodes codes, IntFunction<String> text) {
        List<Row> rows = IntStream.range(0, 500)
                .mapToObj(i -> binder.row(i + 1, new Object[] {text.apply(i)}))
                .toList();
        return RowChunk.joining(rows, codes.number(rows), RowChunk.NO_CELLS);
    }
}
