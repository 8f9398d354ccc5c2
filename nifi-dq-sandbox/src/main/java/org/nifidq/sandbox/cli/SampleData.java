package org.nifidq.sandbox.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nifidq.sandbox.support.Folders;

/** Invented orders with a few faults of each kind, and a rulebook that finds them. */
final class SampleData {
    static final String RULEBOOK = "rulebook.yaml";

    private static final String HEADER = "order_id,customer_id,email,country,status,quantity,unit_price,total,ordered";
    private static final List<String> COUNTRIES = List.of("DE", "FR", "GB", "NL", "NO", "US");
    private static final List<String> STATUSES = List.of("NEW", "PAID", "SHIPPED");
    private static final int ROWS = 2_000;

    private SampleData() {}

    /** Writes two days of orders with the rulebook beside them, and returns the two files. */
    static List<Path> write(Path folder) {
        writeRulebook(folder);
        return List.of(
                writeDay(folder, LocalDate.of(2025, 3, 3), 1), writeDay(folder, LocalDate.of(2025, 3, 4), 1 + ROWS));
    }

    static void writeRulebook(Path folder) {
        try (InputStream rulebook = requireNonNull(SampleData.class.getResourceAsStream(RULEBOOK))) {
            Files.write(Folders.create(folder).resolve(RULEBOOK), rulebook.readAllBytes());
            Files.writeString(folder.resolve("countries.csv"), "code\n" + String.join("\n", COUNTRIES) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path writeDay(Path folder, LocalDate day, int firstId) {
        SplittableRandom random = new SplittableRandom(firstId);
        Stream<String> lines = IntStream.range(firstId, firstId + ROWS).mapToObj(id -> line(id, day, random));
        try {
            return Files.writeString(
                    folder.resolve("orders-" + day + ".csv"),
                    lines.collect(Collectors.joining("\n", HEADER + "\n", "\n")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String line(int id, LocalDate day, SplittableRandom random) {
        int fault = random.nextInt(300);
        int customer = 1 + random.nextInt(900);
        int quantity = fault == 0 ? 5_000 : 1 + random.nextInt(20);
        long cents = 99L + random.nextInt(9_000);
        return String.join(
                ",",
                String.valueOf(fault == 1 ? id - 1 : id),
                fault == 2 || fault == 3 ? "" : String.format(Locale.ROOT, "%05d", customer),
                "customer" + customer + (fault == 4 ? "." : "@") + "example.com",
                fault == 5 ? "UK" : COUNTRIES.get(customer % COUNTRIES.size()),
                fault == 6 ? "PAYED" : STATUSES.get(random.nextInt(STATUSES.size())),
                String.valueOf(quantity),
                BigDecimal.valueOf(cents, 2).toPlainString(),
                BigDecimal.valueOf(quantity * cents + (fault == 7 ? 1_000 : 0), 2)
                        .toPlainString(),
                fault == 8 ? "2025-02-30" : day.toString());
    }
}
