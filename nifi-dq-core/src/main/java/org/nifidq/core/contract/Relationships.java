package org.nifidq.core.contract;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.nifidq.core.settings.Section;
import org.nifidq.core.settings.Setting;
import org.nifidq.core.settings.Spelling;
import org.nifidq.core.value.Names;

/** Translates foreign keys. A contract holds no data, so the parent's rows are the reference that bears the parent's name. */
final class Relationships {
    private final Draft draft;
    private final List<Element> objects;
    private final Set<String> references;

    Relationships(Draft draft, List<Element> objects, Set<String> references) {
        this.draft = draft;
        this.objects = objects;
        this.references = references;
    }

    void translate(Element element) {
        for (Section written : element.settings().sections("relationships")) {
            Element rule = element.rule(written);
            if (element.isProperty() && written.has("from")) {
                throw written.get("from").error("a property's relationship starts at that property. Remove 'from'.");
            }
            List<String> from = element.isProperty()
                    ? List.of(element.column())
                    : written.get("from").items().stream()
                            .map(path -> property(element, path).column())
                            .toList();
            List<String> to = written.get("to").texts();
            if (to.isEmpty()
                    || to.size() != from.size()
                    || to.stream().anyMatch(path -> steps(path).size() < 2)) {
                throw written.get("to").error("'to' needs one object.property for each of " + from + ".");
            }
            String parent = steps(to.getFirst()).getFirst();
            Optional<Element> known = objects.stream()
                    .filter(object -> !to.getFirst().contains("#") && object.answersTo(parent))
                    .findFirst();
            Optional<String> reference = references.stream()
                    .filter(name ->
                            known.map(object -> object.answersTo(name)).orElseGet(() -> Names.same(name, parent)))
                    .findFirst();
            if (!rule.settings().text("type", "foreignKey").equals("foreignKey")) {
                draft.omit(rule, "the only kind of relationship that is checked is foreignKey.");
            } else if (reference.isEmpty()) {
                draft.omit(
                        rule,
                        "the relationship to " + String.join(", ", to)
                                + " needs the parent's rows. Define the reference '"
                                + known.map(Element::name).orElse(parent)
                                + "' in another file of the rulebook's folder.");
            } else {
                List<String> targets = to.stream()
                        .map(path -> resolve(path, known.stream().toList())
                                .map(Element::column)
                                .orElseGet(() -> steps(path).getLast()))
                        .toList();
                draft.addRule(
                        rule,
                        "relationship",
                        Map.of(
                                "check",
                                "foreign_key",
                                "columns",
                                from,
                                "reference",
                                reference.get(),
                                "reference_columns",
                                targets));
            }
        }
    }

    /** The property of an object that a setting names, with or without the object's own name in front. */
    static Element property(Element object, Setting path) {
        return object.properties().stream()
                .filter(property -> property.answersTo(path.text()))
                .findFirst()
                .or(() -> resolve(path.text(), List.of(object)).filter(Element::isProperty))
                .orElseThrow(() -> path.error("'" + path.text() + "' is no property of '" + object.name() + "'. "
                        + Spelling.advice(
                                steps(path.text()).getLast(),
                                object.properties().stream().map(Element::name).toList())));
    }

    /** Follows either notation: {@code users.id}, or {@code schema/users_tbl/properties/id_field}. */
    static Optional<Element> resolve(String path, List<Element> objects) {
        Optional<Element> found = Optional.empty();
        List<Element> candidates = objects;
        for (String step : steps(path)) {
            found = candidates.stream()
                    .filter(element -> element.answersTo(step))
                    .findFirst();
            candidates = found.map(Element::properties).orElse(List.of());
        }
        return found;
    }

    private static List<String> steps(String path) {
        String local = path.substring(path.indexOf('#') + 1);
        return List.of(
                local.matches("/?schema/.*")
                        ? local.replaceFirst("/?schema/", "").split("/properties/", -1)
                        : local.split("\\.", -1));
    }
}
