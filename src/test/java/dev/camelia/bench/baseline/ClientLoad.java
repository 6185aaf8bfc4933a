package dev.camelia.bench.baseline;

import com.algolia.api.SearchClient;
import com.algolia.model.search.BatchResponse;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Streams an NDJSON file through one of the official client's bulk methods. Arguments: address, index, file, way. */
public final class ClientLoad {
    /** How the records are sent. */
    public enum Way {
        SAVE_AND_WAIT,
        SAVE_AND_WAIT_FOR_LAST,
        REPLACE_ALL
    }

    private ClientLoad() {}

    public static void main(String[] args) throws IOException {
        String index = args[1];
        try (SearchClient client = Clients.search(URI.create(args[0]));
                MappingIterator<Object> lines = new ObjectMapper()
                        .readerFor(Map.class)
                        .readValues(Path.of(args[2]).toFile())) {
            Iterable<Object> records = () -> lines;
            switch (Way.valueOf(args[3])) {
                case SAVE_AND_WAIT -> client.saveObjects(index, records, true, null);
                case REPLACE_ALL -> client.replaceAllObjects(index, records, 1000);
                case SAVE_AND_WAIT_FOR_LAST -> {
                    List<BatchResponse> answers = client.saveObjects(index, records);
                    client.waitForTask(index, answers.get(answers.size() - 1).getTaskID());
                }
            }
        }
    }
}
