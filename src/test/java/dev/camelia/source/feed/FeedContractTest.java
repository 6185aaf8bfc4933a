package dev.camelia.source.feed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.source.SourceContract;
import java.io.IOException;
import org.springframework.util.FileSystemUtils;

class FeedContractTest extends SourceContract {
    private int files;

    @Override
    protected String pipeline() {
        return "source: {type: feed, deltas: changes}";
    }

    @Override
    protected void put(String id, String name) {
        drop(Json.object().put("objectID", id).put("name", name));
    }

    @Override
    protected void remove(String id) {
        drop(Json.object().put("objectID", id).put("_deleted", true));
    }

    private void drop(ObjectNode row) {
        shop.write("changes/" + ++files + ".json", "[" + row + "]");
    }

    @Override
    protected void makeUnreadable() throws IOException {
        FileSystemUtils.deleteRecursively(shop.path("changes"));
    }
}
