package org.nifidq.processors;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.nifi.util.MockFlowFile;

/** A few people for the tests of matching, and a way to read what comes out. */
final class Customers {
    static final String HEADER = "id,name,email,phone,street,city,segment\n";
    static final String ANN = "Ann Whitfield,ann@example.org,555-0101,1 Elm Street,Leeds,retail";
    static final String ANN_MOVED = "Ann Whitfield,ann@example.org,555-0101,77 Harbour Road,Whitby,retail";
    static final String BOB = "Bob Okafor,bob@example.net,555-7342,9 Oak Avenue,York,trade";
    static final String CY = "Cyril Nakamura,cyril@example.com,555-9865,31 Mill Lane,Bath,retail";

    private Customers() {}

    static String csv(String... lines) {
        return HEADER + String.join("\n", lines) + "\n";
    }

    static List<Map<String, String>> records(MockFlowFile csv) {
        try (CSVParser parser = CSVParser.parse(
                csv.getContent(),
                CSVFormat.DEFAULT.builder().setHeader().setEscape('\\').get())) {
            return parser.stream().map(record -> record.toMap()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Some fields of each record, with spaces between them. */
    static List<String> show(MockFlowFile csv, String... fields) {
        return records(csv).stream()
                .map(record -> Stream.of(fields)
                        .map(record::get)
                        .collect(Collectors.joining(" "))
                        .strip())
                .toList();
    }
}
