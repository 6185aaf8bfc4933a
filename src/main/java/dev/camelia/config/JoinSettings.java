package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.model.BadUsage;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Place;
import dev.camelia.model.Text;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/** A side file whose rows add fields to a source's records. */
public record JoinSettings(
        @JsonPropertyDescription("A CSV, JSON or XML file, or a folder in which the newest file counts.")
        Place file,

        @JsonPropertyDescription("The side file's field that says whose row it is.")
        String key,

        @JsonPropertyDescription(
                "The record's field that must equal the key, as the source names it; dots lead into objects and lists.")
        @Default("objectID")
        String match,

        @JsonPropertyDescription("The side file's fields to take; by default all but the key.")
        List<String> take,

        @JsonPropertyDescription(
                "Puts all of a key's rows into a list of this name, instead of adding one row's fields.")
        Optional<String> list,

        @JsonPropertyDescription("The kinds of index to join to; by default products, or the source's only kind.")
        List<String> kinds,

        @JsonPropertyDescription("Glob for the names of the files to read in a folder.")
        Optional<String> include,

        @JsonPropertyDescription("XML: the repeating element. JSON: the key of the list.")
        Optional<String> record,

        @JsonPropertyDescription("The file's encoding, such as windows-1252; by default UTF-8.")
        Optional<Charset> encoding,

        @JsonPropertyDescription("CSV: the character between cells, or the word tab; by default found from the header.")
        Optional<Character> separator) {

    public JoinSettings {
        if (key.isBlank() || match.isBlank()) {
            throw new BadUsage((key.isBlank() ? "key" : "match") + " is empty", "Name a field.");
        }
        if (list.filter(name -> name.isBlank() || name.equals(IndexRecord.OBJECT_ID) || name.equals(match))
                .isPresent()) {
            throw new BadUsage(
                    "list cannot be " + Text.quote(list.get()), "Give it a name of its own, such as promotions.");
        }
    }
}
