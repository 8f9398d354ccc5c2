package org.nifidq.core.rulebook;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nifidq.check.CustomCheck;
import org.nifidq.core.model.calendar.BusinessCalendar;
import org.nifidq.core.model.reference.ReferenceSpec;
import org.nifidq.core.model.rule.ParseScope;
import org.nifidq.core.model.settings.RulebookException;
import org.nifidq.core.model.settings.Section;
import org.nifidq.core.model.settings.Setting;
import org.nifidq.core.model.settings.SettingKeys;
import org.nifidq.core.model.settings.SettingPosition;
import org.nifidq.core.model.settings.SettingType;
import org.nifidq.core.model.settings.YamlReader;
import org.nifidq.core.model.value.Digests;
import org.nifidq.core.model.value.Values;
import org.nifidq.core.rulebook.contract.Contract;

/** Reads a rulebook from text, a file, or a folder of files that share their sources, references and rules. Any of them may be a data contract. */
public final class RulebookParser {
    public static final SettingKeys KEYS = SettingKeys.NONE
            .number("version", "The version of the rulebook's format, which is 1.")
            .text("description", "What this is for, in your own words.")
            .text("time_zone", "The zone of times that carry no offset, such as Europe/Berlin.")
            .key("calendar", BusinessCalendar.KEYS, "The fiscal year, its weeks and the working days.")
            .key("sources", Source.KEYS.byName(), "The source systems, by name.")
            .key("references", ReferenceSpec.KEYS.byName(), "Tables that rules compare with, by name.")
            .key(
                    "rules",
                    SettingType.Plain.SCREEN.byName(),
                    "Screens that are defined once, by name, and applied with 'use'.")
            .key("datasets", Dataset.KEYS.byName(), "The kinds of record, by name.");

    private static final int FORMAT_VERSION = 1;
    private static final int VERSION_DIGITS = 12;
    private static final long MAX_FILE_BYTES = 16_000_000;

    /** One YAML document, and the directory that its files are relative to. */
    private record Document(Section root, Path directory) {}

    private RulebookParser() {}

    /** Parses a rulebook that has no file; its references are relative to the directory. */
    public static Rulebook parse(String text, Path directory) {
        return parse(text, directory, List.of());
    }

    public static Rulebook parse(String text, Path directory, List<CustomCheck> customChecks) {
        return new RulebookFiles(List.of(new RulebookFiles.Text("Rulebook", text, directory)), customChecks).parse();
    }

    public static Rulebook read(Path fileOrFolder) {
        return read(fileOrFolder, List.of());
    }

    public static Rulebook read(Path fileOrFolder, List<CustomCheck> customChecks) {
        return new RulebookFiles(
                        files(fileOrFolder).stream().map(RulebookParser::text).toList(), customChecks)
                .parse();
    }

    /** The one spelling of a rulebook's path, by which the store tells the incidents of different rulebooks apart. */
    public static Path placeOf(Path path) {
        return path.toAbsolutePath().normalize();
    }

    /** The files that make up the rulebook at a path. */
    public static List<Path> files(Path fileOrFolder) {
        if (!Files.isDirectory(fileOrFolder)) {
            return List.of(fileOrFolder);
        }
        try (Stream<Path> entries = Files.list(fileOrFolder)) {
            List<Path> files = entries.filter(
                            file -> file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new RulebookException("The rulebook folder " + fileOrFolder + " holds no .yaml or .yml file.");
            }
            return files;
        } catch (IOException e) {
            throw new RulebookException("The rulebook folder " + fileOrFolder + " cannot be listed: " + e);
        }
    }

    private static RulebookFiles.Text text(Path file) {
        try {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw new RulebookException("The rulebook " + file + " is larger than " + Values.count(MAX_FILE_BYTES)
                        + " bytes. Move long lists to a reference.");
            }
            return new RulebookFiles.Text(
                    file.toString(),
                    Files.readString(file),
                    requireNonNull(file.toAbsolutePath().getParent()));
        } catch (NoSuchFileException e) {
            throw new RulebookException("There is no rulebook at " + file.toAbsolutePath() + ".");
        } catch (IOException e) {
            throw new RulebookException("The rulebook " + file + " cannot be read as UTF-8 text: " + e);
        }
    }

    static Rulebook parse(RulebookFiles files, UnaryOperator<Section> edit) {
        List<Document> written = files.texts().stream()
                .map(text -> new Document(YamlReader.parse(text.name(), text.yaml()), text.directory()))
                .toList();
        CheckCatalog checks = new CheckCatalog(files.checks());
        List<Document> own = written.stream()
                .filter(document -> !Contract.isContract(document.root()))
                .toList();
        own.forEach(document -> checkFormat(document.root()));
        ZoneId zone = zone(own);
        BusinessCalendar calendar = calendar(own);
        Map<String, ReferenceSpec> references = merge(own, "references", ReferenceSpec::parse);
        List<Document> documents = new ArrayList<>(own);
        List<String> unenforced = new ArrayList<>();
        for (Document document : written) {
            if (Contract.isContract(document.root())) {
                Contract contract = Contract.translate(
                        document.root(),
                        references.keySet(),
                        (screen, columns) -> checks.parseScreen(
                                screen,
                                new ParseScope(
                                        "",
                                        List.of(),
                                        columns,
                                        List.of(),
                                        references,
                                        zone,
                                        calendar,
                                        document.directory())));
                documents.add(new Document(contract.rulebook(), document.directory()));
                unenforced.addAll(contract.unenforced());
            }
        }
        NamedRules rules =
                new NamedRules(merge(documents, "rules", (setting, directory) -> NamedRules.parse(setting, checks)));
        Set<String> names =
                merge(documents, "datasets", (setting, directory) -> setting).keySet();
        if (names.isEmpty() && unenforced.isEmpty()) {
            throw documents.getFirst().root().error("the rulebook has no dataset. Add one under 'datasets'.");
        }
        Map<String, Source> sources =
                merge(documents, "sources", (setting, directory) -> Source.parse(setting.section(), names));
        Map<String, Dataset> datasets = merge(
                documents,
                "datasets",
                (setting, directory) -> Dataset.parse(
                        edit.apply(rules.expand(setting.section())),
                        sources.values(),
                        references,
                        zone,
                        calendar,
                        directory,
                        checks));
        String settings = written.stream()
                .map(document -> document.root().asSetting().canonical().toString())
                .collect(Collectors.joining());
        return new Rulebook(
                Digests.of(settings).substring(0, VERSION_DIGITS),
                zone,
                calendar,
                sources,
                references,
                datasets,
                List.copyOf(unenforced),
                files);
    }

    private static void checkFormat(Section root) {
        root.find("version")
                .filter(version -> version.integer(1, Integer.MAX_VALUE) != FORMAT_VERSION)
                .ifPresent(version -> {
                    throw version.error("this release reads rulebooks of 'version: " + FORMAT_VERSION
                            + "'. That is the version of the format, not of your rules.");
                });
        root.allowOnly(KEYS);
    }

    private static ZoneId zone(List<Document> documents) {
        List<Setting> zones = documents.stream()
                .flatMap(document -> document.root().find("time_zone").stream())
                .toList();
        for (Setting other : zones) {
            if (!other.zone().equals(zones.getFirst().zone())) {
                throw other.error("'time_zone' differs from the one at "
                        + zones.getFirst().position() + ". A rulebook has one; a source may have its own.");
            }
        }
        return zones.isEmpty() ? ZoneOffset.UTC : zones.getFirst().zone();
    }

    private static BusinessCalendar calendar(List<Document> documents) {
        List<Setting> calendars = documents.stream()
                .flatMap(document -> document.root().find("calendar").stream())
                .toList();
        if (calendars.size() > 1) {
            throw calendars
                    .get(1)
                    .error("'calendar' is already defined at "
                            + calendars.getFirst().position() + ". Keep one.");
        }
        return calendars.isEmpty()
                ? BusinessCalendar.STANDARD
                : BusinessCalendar.parse(calendars.getFirst().section());
    }

    private static <T> Map<String, T> merge(List<Document> documents, String key, BiFunction<Setting, Path, T> parser) {
        Map<String, SettingPosition> defined = new HashMap<>();
        Map<String, T> merged = new LinkedHashMap<>();
        for (Document document : documents) {
            document.root().section(key).entries().forEach((name, setting) -> {
                SettingPosition earlier = defined.putIfAbsent(name, setting.position());
                if (earlier != null) {
                    throw setting.error("'" + name + "' is already defined at " + earlier + ". Keep one.");
                }
                merged.put(name, parser.apply(setting, document.directory()));
            });
        }
        return Collections.unmodifiableMap(merged);
    }
}
