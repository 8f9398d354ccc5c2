package org.nifidq.processors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.xml.XMLReader;
import org.apache.nifi.xml.XMLRecordSetWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What cannot be read goes whole to failure, at every processor. */
class UnreadableContentTest {
    private static final String CSV = Staff.csv(12);

    private static byte[] json;
    private static byte[] xml;
    private static byte[] avro;

    @TempDir
    Path folder;

    private TestFlow flow;
    private TestFlow.Step step;

    @BeforeAll
    static void convert(@TempDir Path elsewhere) {
        try (TestFlow other = new TestFlow(elsewhere).dataset("screens: []")) {
            TestFlow.Step convert = other.add(ScreenRecords.class);
            json = convert.writer(new JsonRecordSetWriter(), Map.of())
                    .run(CSV)
                    .out("success")
                    .getData();
            xml = convert.writer(new XMLRecordSetWriter(), Map.of("root_tag_name", "all", "record_tag_name", "one"))
                    .run(CSV)
                    .out("success")
                    .getData();
            avro = convert.writeAvro().run(CSV).out("success").getData();
        }
    }

    @AfterEach
    void close() {
        flow.close();
    }

    @ParameterizedTest
    @EnumSource
    void truncatedCorruptAndWronglyEncodedContentFails(Staff.Reading reading) throws IOException {
        flow = Staff.rules(new TestFlow(folder));
        step = reading.addTo(flow);
        byte[] noise = new byte[2000];
        new Random(1).nextBytes(noise);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(CSV.getBytes(UTF_8));
        }

        assertThat(refuse("half a row", CSV.substring(0, CSV.length() - 20).getBytes(UTF_8)))
                .contains("cut off", "record 12");
        refuse("an open quote", CSV.substring(0, CSV.lastIndexOf(": 1}")).getBytes(UTF_8));
        refuse("half a character", cut((CSV.strip() + "ø").getBytes(UTF_8), 1));
        refuse("noise", noise);
        refuse("gzip", zipped.toByteArray());
        refuse("zeros", new byte[2000]);
        assertThat(refuse("Latin-1", CSV.replace("retail", "Tromsø").getBytes(ISO_8859_1)))
                .contains("Character Set");
        assertThat(refuse(
                        "a Latin-1 header",
                        CSV.replace("boss,", "boss,größe,")
                                .replace(",Ann", ",1,Ann")
                                .getBytes(ISO_8859_1)))
                .contains("UTF-8");
        assertThat(refuse("UTF-16", CSV.getBytes(UTF_16))).contains("UTF-16");
        refuse("UTF-16 without a mark", CSV.getBytes(UTF_16LE));

        step.json();

        refuseCuts("JSON", json);
        refuse(
                "Latin-1 JSON",
                new String(json, UTF_8).replace("retail", "Tromsø").getBytes(ISO_8859_1));
        refuse("endless JSON", "{\"a\":".repeat(50_000).getBytes(UTF_8));

        step.reader(new XMLReader(), Map.of("record_format", "true"));
        refuseCuts("XML", xml);
        refuse("endless XML", "<a>".repeat(50_000).getBytes(UTF_8));

        step.readAvro();

        refuseCuts("Avro", avro);
        refuse("noise as Avro", noise);
        byte[] corrupt = avro.clone();
        System.arraycopy(
                new byte[] {-2, -1, -1, -1, 14}, 0, corrupt, new String(avro, ISO_8859_1).indexOf("hush-0") - 1, 5);
        refuse("a corrupt length in Avro", corrupt);

        assertThat(flow.store().rows("SELECT * FROM dq_error_events")).isEmpty();
        assertThat(flow.store().rows("SELECT * FROM dq_source_keys")).isEmpty();
        assertThat(flow.store().rows("SELECT * FROM dq_measurements")).isEmpty();
        step.runner().enqueue(avro);
        assertThat(step.run().all("failure"))
                .extracting(failed -> failed.getAttribute("dq.failure.reason"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b\n1,2\n3,4", "a,b\n1,2\n3,", "a,b\n1,2\n3\n", "a,b\n1\n2,3\n4"})
    void aWholeFileIsNotTakenForOneThatWasCutOff(String content) {
        flow = new TestFlow(folder).dataset("screens: []");
        assertThat(flow.add(ScreenRecords.class).run(content).lines("success"))
                .hasSize((int) content.lines().count());
    }

    private void refuseCuts(String format, byte[] whole) {
        for (int lost : new int[] {1, 17, whole.length / 3, whole.length / 2, whole.length - 9}) {
            refuse(format + " less " + lost + " bytes", cut(whole, lost));
        }
    }

    private String refuse(String damage, byte[] content) {
        step.runner().enqueue(content);
        step.run();
        assertThat(step.runner().getProcessor().getRelationships().stream()
                        .map(Relationship::getName)
                        .filter(name -> !step.all(name).isEmpty()))
                .as(damage)
                .containsExactly("failure");
        assertThat(step.out("failure").getData()).as(damage).isEqualTo(content);
        assertThat(step.failure())
                .as(damage)
                .doesNotStartWith("Processing failed")
                .doesNotContainPattern(Staff.SENSITIVE);
        return step.failure();
    }

    private static byte[] cut(byte[] whole, int lost) {
        return Arrays.copyOf(whole, whole.length - lost);
    }
}
