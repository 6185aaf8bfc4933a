package dev.camelia.source.kontent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Address;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Json;
import dev.camelia.model.Link;
import dev.camelia.model.Text;

/**
 * A producer's order to forget items until it writes their blobs again.
 *
 * @param id one root item; if it is given, the section does not count
 */
public record Clear(String section, String id) {
    public Clear {
        if (section.isBlank() && id.isBlank()) {
            throw new BadUsage("a clear names neither a section nor an id", "Give one of the two.");
        }
        if (!Address.storable(section) || !Address.storable(id)) {
            throw new BadUsage("the section or id is too long or is not text", "Give it as it stands in the blobs.");
        }
    }

    public JsonNode toJson() {
        return Json.object().put("section", section).put("id", id);
    }

    @Override
    public String toString() {
        return id.isBlank() ? "The section " + Text.quote(section) : "The item " + Text.quote(id);
    }

    static Clear from(JsonNode json) {
        return new Clear(json.path("section").asText(), json.path("id").asText());
    }

    Link target() {
        return id.isBlank() ? Blob.inSection(section) : new Link(Blob.OF_ITEM, id);
    }
}
