package dev.camelia.bench.baseline;

import com.algolia.api.SearchClient;
import com.algolia.model.search.BrowseParamsObject;
import com.algolia.model.search.Hit;
import java.io.IOException;
import java.net.URI;
import java.util.stream.StreamSupport;

/** Reads an index with the official client and does nothing with it. Arguments: address, index, records expected. */
public final class ClientBrowse {
    private ClientBrowse() {}

    public static void main(String[] args) throws IOException {
        try (SearchClient client = Clients.search(URI.create(args[0]))) {
            long count = StreamSupport.stream(
                            client.browseObjects(args[1], new BrowseParamsObject(), Hit.class)
                                    .spliterator(),
                            false)
                    .count();
            if (count != Long.parseLong(args[2])) {
                throw new IllegalStateException("browsed " + count + " records of " + args[2]);
            }
        }
    }
}
