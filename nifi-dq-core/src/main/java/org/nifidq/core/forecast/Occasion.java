package org.nifidq.core.forecast;

/**
 * Something on the calendar that may move a value, such as the day after Thanksgiving or the last day of a month.
 *
 * @param key names the occasion in a series' state
 * @param doubt how far it may move a series that has not met it, as a share; zero where it must first prove itself
 * @param repeats how often in a row it must bring the same surprise before that is expected; zero for never
 */
record Occasion(int key, double doubt, int repeats) {
    static Occasion known(String name, double doubt) {
        return new Occasion(name.hashCode(), doubt, 0);
    }

    static Occasion suspected(String name, int repeats) {
        return new Occasion(name.hashCode(), 0, repeats);
    }
}
