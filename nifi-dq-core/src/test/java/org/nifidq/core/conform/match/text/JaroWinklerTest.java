package org.nifidq.core.conform.match.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.junit.jupiter.api.Test;

class JaroWinklerTest {
    @Test
    void agreesWithCommonsTextToTheLastBit() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String left = text(random);
            String right = random.nextBoolean() ? text(random) : left.replace('a', 'b');

            assertThat(JaroWinkler.similarity(left, right))
                    .as(left + " " + right)
                    .isEqualTo(new JaroWinklerSimilarity().apply(left, right));
        }
    }

    private static String text(Random random) {
        int length = 1 + random.nextInt(random.nextBoolean() ? 8 : JaroWinkler.MAX_LENGTH);
        return random.ints(length, 'a', 'b' + random.nextInt(12))
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
