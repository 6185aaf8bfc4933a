package dev.camelia.bench.baseline;

import com.algolia.api.SearchClient;
import com.algolia.config.CallType;
import com.algolia.config.ClientOptions;
import com.algolia.config.Host;
import dev.camelia.algolia.NoDelaySockets;
import dev.camelia.local.LocalAlgolia;
import java.net.URI;
import java.util.EnumSet;
import java.util.List;

/** Algolia's own clients, pointed at the stand-in and at nothing else. */
public final class Clients {
    private Clients() {}

    public static SearchClient search(URI url) {
        return new SearchClient(
                LocalAlgolia.APP_ID, LocalAlgolia.ADMIN_KEY, options(url).build());
    }

    /** As they come, but for TCP_NODELAY: without it loopback stalls would make every baseline look slower than it is. */
    public static ClientOptions.Builder options(URI url) {
        return ClientOptions.builder()
                .setHosts(
                        List.of(new Host(url.getHost(), EnumSet.allOf(CallType.class), url.getScheme(), url.getPort())))
                .setRequesterConfig(
                        requester -> requester.setHttpClientConfig(http -> http.socketFactory(new NoDelaySockets())));
    }
}
