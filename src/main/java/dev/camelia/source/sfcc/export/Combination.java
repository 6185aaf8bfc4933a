package dev.camelia.source.sfcc.export;

import dev.camelia.model.Edit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What one input's edits to an address add up to. */
public final class Combination {
    private static final Comparator<Element> BY_WINDOW = Comparator.comparing(
                    (Element table) -> table.get(Tag.ONLINE_FROM))
            .thenComparing(table -> table.get(Tag.ONLINE_TO));
    private static final Comparator<Element> BY_CATEGORY =
            Comparator.comparing(assignment -> assignment.get(Tag.CATEGORY_ID));

    private final Bodies bodies = new Bodies();

    public Optional<Edit.Put> combine(Optional<byte[]> previous, List<Edit> edits) {
        List<Element> before = previous.map(Bodies::decodeAll).orElse(List.of());
        Edit first = edits.get(0);
        return switch (Kind.of(first.address())) {
            case PRICE -> put(first, tables(before, changes(edits)));
            case ASSIGNMENTS -> put(first, assignments(before, changes(edits)));
            default -> single(before, edits);
        };
    }

    private static List<Element> tables(List<Element> before, List<Element> changes) {
        Map<Element, Element> tables = new TreeMap<>(BY_WINDOW);
        if (changes.stream().noneMatch(Combination::deletesAll)) {
            before.forEach(table -> tables.put(table, table));
        }
        for (Element table : changes) {
            if (Section.isDeletion(table)) {
                tables.remove(table);
            } else if (!deletesAll(table)) {
                tables.put(table, table.without(Tag.MERGE_MODE));
            }
        }
        return List.copyOf(tables.values());
    }

    private static boolean deletesAll(Element table) {
        return table.get(Tag.MODE).equals("delete-all");
    }

    private static List<Element> assignments(List<Element> before, List<Element> changes) {
        Map<Element, Element> assignments = new TreeMap<>(BY_CATEGORY);
        before.forEach(assignment -> assignments.put(assignment, assignment));
        for (Element change : changes) {
            if (Section.isDeletion(change)) {
                assignments.remove(change);
                continue;
            }
            if (change.is(Tag.PRIMARY_FLAG)) {
                // A product has one primary category, whether or not the file mentions the former one.
                assignments.replaceAll((key, other) -> other.without(Tag.PRIMARY_FLAG));
            }
            assignments.put(
                    change,
                    ImportMerge.isMarked(change)
                            ? ImportMerge.merge(assignments.getOrDefault(change, Element.NONE), change)
                            : change);
        }
        return List.copyOf(assignments.values());
    }

    private Optional<Edit.Put> single(List<Element> before, List<Edit> edits) {
        Element entry = before.isEmpty() ? Element.NONE : before.get(0);
        Edit writer = null;
        for (Edit edit : edits) {
            if (!(edit instanceof Edit.Remove)) {
                Element change = changes(List.of(edit)).get(0);
                entry = edit instanceof Edit.Patch ? ImportMerge.merge(entry, change) : change;
                writer = edit;
            } else if (writer == null || writer.container().equals(edit.container())) {
                // Otherwise the product has moved to another catalog, whose file happened to come first.
                entry = Element.NONE;
                writer = null;
            }
        }
        return writer == null ? Optional.empty() : put(writer, List.of(entry));
    }

    private static List<Element> changes(List<Edit> edits) {
        List<Element> changes = new ArrayList<>();
        for (Edit edit : edits) {
            if (edit instanceof Edit.Put put) {
                changes.addAll(Bodies.decodeAll(put.body()));
            } else if (edit instanceof Edit.Patch patch) {
                changes.addAll(Bodies.decodeAll(patch.body()));
            }
        }
        return changes;
    }

    private Optional<Edit.Put> put(Edit edit, List<Element> body) {
        return body.isEmpty()
                ? Optional.empty()
                : Optional.of(new Edit.Put(
                        edit.address(), edit.container(), bodies.encode(body), Links.of(edit.address(), body), 0));
    }
}
