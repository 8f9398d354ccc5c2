package org.nifidq.core.conform.match.text;

/** The Jaro-Winkler similarity. It gives the same as Commons Text's, which boxes each character and so takes several times as long. */
public final class JaroWinkler {
    /** The matched characters of a text are the bits of one number. */
    public static final int MAX_LENGTH = Long.SIZE;

    private static final int MAX_PREFIX = 4;
    private static final double PREFIX_SCALE = 0.1;
    private static final double PREFIX_COUNTS_FROM = 0.7;

    private JaroWinkler() {}

    /** From 0 to 1, for two texts of 1 to {@link #MAX_LENGTH} characters. */
    public static double similarity(String left, String right) {
        char[] longer = (left.length() > right.length() ? left : right).toCharArray();
        char[] shorter = (left.length() > right.length() ? right : left).toCharArray();
        int range = Math.max(longer.length / 2 - 1, 0);
        long inLonger = 0;
        long inShorter = 0;
        for (int i = 0; i < shorter.length; i++) {
            long equal = 0;
            for (int j = Math.max(i - range, 0); j < Math.min(i + range + 1, longer.length); j++) {
                equal |= (longer[j] == shorter[i] ? 1L : 0L) << j;
            }
            long first = Long.lowestOneBit(equal & ~inLonger);
            inLonger |= first;
            inShorter |= (first == 0 ? 0L : 1L) << i;
        }
        double matches = Long.bitCount(inLonger);
        if (matches == 0) {
            return 0;
        }
        int outOfOrder = 0;
        for (; inLonger != 0; inLonger &= inLonger - 1, inShorter &= inShorter - 1) {
            outOfOrder += longer[Long.numberOfTrailingZeros(inLonger)] == shorter[Long.numberOfTrailingZeros(inShorter)]
                    ? 0
                    : 1;
        }
        int prefix = 0;
        while (prefix < Math.min(MAX_PREFIX, shorter.length) && longer[prefix] == shorter[prefix]) {
            prefix++;
        }
        double jaro = (matches / left.length() + matches / right.length() + (matches - outOfOrder / 2.0) / matches) / 3;
        return jaro < PREFIX_COUNTS_FROM ? jaro : jaro + PREFIX_SCALE * prefix * (1 - jaro);
    }
}
