package org.nifidq.core.library;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.nifidq.core.dimension.Attributes;
import org.nifidq.core.dimension.History;
import org.nifidq.core.dimension.Period;
import org.nifidq.core.survive.Candidate;
import org.nifidq.core.survive.Golden;
import org.nifidq.core.survive.Survivorship;

/** An entity's golden record on every day, from its members' versions and the values that stewards chose. */
final class Timeline {
    private static final double SCORE_STEPS = 100;

    private Timeline() {}

    static List<History.Stretch> of(List<LibraryRecord> members, List<Decision> chosen, Survivorship survivorship) {
        TreeSet<LocalDate> days = new TreeSet<>();
        members.forEach(member -> member.versions().forEach(version -> days.add(version.from())));
        chosen.forEach(decision -> days.add(decision.effective()));
        List<History.Stretch> timeline = new ArrayList<>();
        for (LocalDate day : days) {
            List<Candidate> candidates = new ArrayList<>();
            double scores = 0;
            for (LibraryRecord member : members) {
                Version version = member.on(day).orElse(null);
                if (version != null && !version.withdrawn()) {
                    candidates.add(new Candidate(
                            member.id().source(),
                            member.id().key(),
                            version.values(),
                            version.flags(),
                            columns -> member.lastChange(columns, day).toEpochDay()));
                    scores += version.score();
                }
            }
            if (!candidates.isEmpty()) {
                Golden golden = survivorship.survive(candidates);
                for (Decision decision : chosen) {
                    if (!decision.effective().isAfter(day)) {
                        golden = golden.overruled(
                                requireNonNull(decision.column()), decision.value(), "decision " + decision.number());
                    }
                }
                double score = Math.rint(scores / candidates.size() * SCORE_STEPS) / SCORE_STEPS;
                timeline.add(new History.Stretch(
                        new Period(day, Objects.requireNonNullElse(days.higher(day), Period.OPEN)),
                        new Attributes(
                                golden.values(), golden.flags(), golden.survivedFrom(), golden.members(), score)));
            }
        }
        return timeline;
    }
}
