package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.state.Facts;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Tables;
import dev.camelia.sync.Target;

/**
 * What a pipeline remembers about one index, as JSON. It goes by the index's name, and so outlasts a swap.
 *
 * @param topic what it is about, so that unrelated writers never share one
 */
public record Memo(PipelineStore store, String application, String index, String topic) {
    static Memo of(PipelineStore store, Target target, String topic) {
        return new Memo(store, target.application().settings().identity(), target.name(), topic);
    }

    private String fact() {
        return Facts.aboutIndex(application, index) + topic;
    }

    public ObjectNode read() {
        return store.read(tables -> tables.facts().get(fact()))
                .map(text -> (ObjectNode) Json.parse(text))
                .orElseGet(Json::object);
    }

    void write(ObjectNode value) {
        if (!value.equals(read())) {
            store.write(tables -> write(tables, value));
        }
    }

    void write(Tables tables, ObjectNode value) {
        tables.facts().set(fact(), value);
    }
}
