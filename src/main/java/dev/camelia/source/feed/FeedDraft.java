package dev.camelia.source.feed;

import static dev.camelia.config.YamlText.path;
import static dev.camelia.config.YamlText.quoted;
import static dev.camelia.config.YamlText.value;

import dev.camelia.config.SourceType;
import dev.camelia.model.BadInput;
import dev.camelia.model.Text;
import dev.camelia.rows.Layout;
import dev.camelia.rows.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the pipeline that {@code init} proposes for a feed. */
final class FeedDraft {
    private static final int LINE = 100;

    private final FeedFolder files;
    private final Sample sample;
    private final Identity identity;
    private final Optional<String> group;
    private final List<FieldPlan> fields;
    private final SearchPlan search;
    private final StringBuilder yaml = new StringBuilder();

    private FeedDraft(FeedFolder files, Sample sample, Identity identity) {
        this.files = files;
        this.sample = sample;
        this.identity = identity;
        group = Stream.iterate("variants", name -> name + "_rows")
                .filter(name -> sample.columns.keySet().stream().noneMatch(name::equalsIgnoreCase))
                .findFirst()
                .filter(name -> identity.grouped());
        fields = sample.columns.values().stream()
                .map(column -> FieldPlan.of(column, sample, identity))
                .toList();
        search = SearchPlan.of(fields, group);
    }

    static SourceType.Draft of(FeedFolder files, Path folder) throws IOException {
        Sample sample = Sample.of(files.newest(), Layout.UNKNOWN);
        String name = files.newest().getFileName().toString();
        if (sample.rows == 0) {
            throw sample.bad.isEmpty()
                    ? new BadInput(name + " has no rows to learn from", "Name a feed with some records in it.")
                    : new BadInput(sample.bad.get(0).cause(), sample.bad.get(0).remedy());
        }
        Identity identity = Identity.of(sample)
                .orElseThrow(() -> new BadInput(
                        "no field of " + name + " tells its rows apart; it has "
                                + Text.some(List.copyOf(sample.columns.keySet()), sample.columns.size()),
                        "Add one with a value of its own for each record, such as a SKU."));
        FeedDraft draft = new FeedDraft(files, sample, identity);
        draft.writeSource(folder);
        draft.writeFields();
        draft.writeSettings();
        return new SourceType.Draft(files.pipelineName(), draft.yaml.toString(), draft.findings());
    }

    private void writeSource(Path folder) {
        line("index: " + value(files.pipelineName()), "");
        line("source:", "");
        line("  type: feed", "");
        line(
                "  snapshots: " + path(files.snapshots(), folder),
                files.snapshots().equals(files.newest())
                        ? "the whole catalog; in a folder, the newest file counts"
                        : "the newest file is the whole catalog");
        files.include()
                .ifPresent(glob ->
                        line("  include: " + value(glob), "other feeds lie there too; this limits deltas as well"));
        line(
                files.deltas()
                        .map(deltas -> "  deltas: " + path(deltas, folder))
                        .orElse("  # deltas: changes"),
                "files with changed rows, in name order; a true _deleted removes a record");
        sample.record.ifPresent(record -> line("  record: " + value(record), "where the records stand in the file"));
        line("  id: " + value(identity.column().name), "becomes the objectID");
        group.ifPresent(list ->
                line("  group: " + list, "rows that share an id become one record, with the rows in this list"));
        if (sample.format == Rows.Format.CSV) {
            line("  # encoding: windows-1252", "if the files are not UTF-8");
            line("  # The spelling of these fields in the index, whatever letter case a header has.", "");
            list("  columns", List.copyOf(sample.columns.keySet()));
        }
    }

    private void writeFields() {
        List<FieldPlan> typed =
                fields.stream().filter(field -> !field.type().isEmpty()).toList();
        if (typed.isEmpty()) {
            return;
        }
        line("fields:", "other fields pass through as they are");
        typed.forEach(field -> field("", field));
        group.ifPresent(list -> {
            typed.stream()
                    .filter(field -> !field.type().equals(FieldPlan.HTML))
                    .forEach(field -> field(list + ".", field));
            List<String> markup = typed.stream()
                    .filter(field -> field.type().equals(FieldPlan.HTML))
                    .map(field -> list + "." + field.column().name)
                    .toList();
            if (!markup.isEmpty()) {
                line("# The record has these as text already.", "");
                list("drop", markup);
            }
        });
    }

    private void field(String prefix, FieldPlan field) {
        String from = field.name().equals(field.column().name) ? "" : "from: " + value(field.column().name) + ", ";
        String format = field.format().isEmpty() ? "" : ", " + field.format();
        String comment = switch (field.type()) {
            case "number" ->
                field.column().currencies().stream()
                        .map(unit -> "in " + unit)
                        .findFirst()
                        .orElse("");
            case "date" -> "as Unix seconds";
            default -> "";
        };
        line("  " + quoted(prefix + field.name()) + ": {" + from + "type: " + field.type() + format + "}", comment);
    }

    private void writeSettings() {
        if (!search.searchable().isEmpty() || !search.facets().isEmpty()) {
            line("settings:", "any of Algolia's index settings; earlier attributes weigh more in a search");
            list("  searchableAttributes", search.searchable());
            list("  attributesForFaceting", search.facets());
        }
    }

    private List<String> findings() {
        Column id = identity.column();
        List<String> findings = new ArrayList<>();
        findings.add(
                files.newest().getFileName() + " is " + sample.format + " with " + (sample.whole ? "" : "more than ")
                        + Text.count(sample.rows, "row") + " and " + Text.count(sample.columns.size(), "field") + ".");
        files.include()
                .ifPresent(glob -> findings.add(
                        "It is the newest of several feeds in that folder. Name another file to index that one."));
        findings.add(
                identity.grouped()
                        ? "Rows that share " + id.name + " make one record: " + Text.count(id.distinct(), "record")
                                + (sample.whole ? "." : " so far.")
                        : "The id is " + id.name + ".");
        if (!identity.grouped() && id.distinct() < id.filled) {
            findings.add("An id is repeated in " + Text.count(id.filled - id.distinct(), "row")
                    + ". Where they differ, a sync holds the record.");
        }
        if (id.filled < sample.rows) {
            findings.add(
                    "The id is missing in " + Text.count(sample.rows - id.filled, "row") + ", which a sync will hold.");
        }
        if (!search.searchable().isEmpty()) {
            findings.add("Searchable: " + String.join(", ", search.searchable()) + ".");
        }
        fields.stream()
                .filter(field -> !field.doubt().isEmpty())
                .forEach(field -> findings.add(field.name() + " stays text, since " + field.doubt() + "."));
        sample.bad.forEach(
                first -> findings.add(Text.count(sample.badRows, "row") + " cannot be read. The first: " + first));
        sample.notes.forEach(note -> findings.add("Note: " + note + "."));
        return findings;
    }

    private void line(String text, String comment) {
        yaml.append(text).append(comment.isEmpty() ? "" : "   # " + comment).append('\n');
    }

    private void list(String key, List<String> items) {
        if (items.isEmpty()) {
            return;
        }
        String text = key + ": [" + value(items.get(0));
        for (String item : items.subList(1, items.size())) {
            if (text.length() + item.length() > LINE) {
                line(text + ",", "");
                text = "    " + value(item);
            } else {
                text += ", " + value(item);
            }
        }
        line(text + "]", "");
    }
}
