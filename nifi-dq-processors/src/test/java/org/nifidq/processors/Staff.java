package org.nifidq.processors;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.processor.Processor;

/** Faulty records for {@code every-rule.yaml}, in which each sensitive value can be recognised, and every way to read them. */
final class Staff {
    static final Pattern SENSITIVE = Pattern.compile("(?i)hush|8,?642,?135|1937-\\d\\d-");
    static final String HEADER =
            "ssn,boss,name,email,phone,street,country,payload,salary,born,until,dq_decision,dq_left_source,dq_left_key,segment\n";

    /** Each processor that reads records, in each of its ways. */
    enum Reading {
        PROFILE(ProfileRecords.class, "people"),
        SCREEN(ScreenRecords.class, "people"),
        REASONABILITY(CheckRowCountReasonability.class, "people"),
        STANDARDIZE(StandardizeValues.class, "people"),
        AUDIT(BuildAuditDimension.class, "people"),
        MATCH(MatchAndSurvive.class, "people"),
        LIBRARY(MatchAndSurvive.class, "members"),
        DECIDE(MaintainMatchLibrary.class, "members"),
        ERASE(MaintainMatchLibrary.class, "members");

        private final Class<? extends Processor> type;
        private final String dataset;

        Reading(Class<? extends Processor> type, String dataset) {
            this.type = type;
            this.dataset = dataset;
        }

        TestFlow.Step addTo(TestFlow flow) {
            TestFlow.Step step = flow.add(type).set("Dataset", dataset).set("Source System", "crm");
            return this == ERASE ? step.set("Operation", "Erase") : step;
        }
    }

    private Staff() {}

    static String rulebook() {
        try (InputStream in = Staff.class.getResourceAsStream("/every-rule.yaml")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static TestFlow rules(TestFlow flow) {
        return flow.rulebook(rulebook()).file("known.csv", "name,salary\nAnn Hush1,8642135\nZed Hushed,8642135.5\n");
    }

    static String csv(int records) {
        return IntStream.range(0, records).mapToObj(Staff::row).collect(Collectors.joining("", HEADER, ""));
    }

    private static String row(int i) {
        boolean faulty = i % 5 == 4;
        return String.join(
                ",",
                "hush-" + (i == 7 ? 6 : i),
                "hush-" + (i ^ 1) * (faulty ? 100 : 1),
                "Ann Hush" + i % 9,
                "hush" + i % 17 + (faulty ? "" : "@example.org"),
                "8642135-" + i % 13,
                faulty ? "Hush & Hush" : i % 7 + " Hush Street",
                faulty ? "Hushia" : "Hushland",
                faulty ? "hush" : "\"{\"\"hush\"\": 1}\"",
                faulty ? "hush" : (i == 3 ? "-" : "") + "8642135." + i,
                faulty ? "1937-13-hush" : "1937-0" + (1 + i % 9) + "-11",
                faulty ? "hush" : "1937-12-01",
                ",,",
                i % 2 == 0 ? "retail\n" : "trade\n");
    }
}
