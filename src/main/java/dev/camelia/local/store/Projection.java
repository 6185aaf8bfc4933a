package dev.camelia.local.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.Trees;
import java.util.ArrayList;
import java.util.List;

/** Which attributes of a record a caller gets. Names may be dotted paths. */
public record Projection(List<String> wanted, List<String> hidden) {

    /** @param asked the call's {@code attributesToRetrieve}, if any */
    public static Projection of(Index index, Access access, JsonNode asked) {
        List<String> names = Trees.texts(asked);
        List<String> hidden = new ArrayList<>(
                access.has("seeUnretrievableAttributes")
                        ? List.of()
                        : Trees.texts(index.settings().path("unretrievableAttributes")));
        names.stream().filter(name -> name.startsWith("-")).forEach(name -> hidden.add(name.substring(1)));
        return new Projection(asked.isMissingNode() || asked.isNull() ? List.of("*") : names, hidden);
    }

    public byte[] json(StoredRecord record) {
        if (wanted.equals(List.of("objectID"))) {
            return Trees.bytes(Trees.object().put("objectID", record.id()));
        }
        return showsAll() ? record.json() : Trees.bytes(apply(record.tree()));
    }

    private boolean showsAll() {
        return wanted.contains("*") && hidden.isEmpty();
    }

    public ObjectNode apply(ObjectNode record) {
        if (showsAll()) {
            return record;
        }
        ObjectNode shown = record.deepCopy();
        prune(shown, "", wanted.contains("*"));
        return shown.set("objectID", record.get("objectID"));
    }

    private void prune(JsonNode node, String prefix, boolean inWanted) {
        if (node.isArray()) {
            node.forEach(item -> prune(item, prefix, inWanted));
        }
        node.properties().removeIf(member -> {
            String path = prefix + member.getKey();
            boolean whole = inWanted || wanted.contains(path);
            if (hidden.contains(path) || !(whole || wanted.stream().anyMatch(name -> name.startsWith(path + ".")))) {
                return true;
            }
            prune(member.getValue(), path + ".", whole);
            return false;
        });
    }
}
