package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.model.BadUsage;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Secret;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** An Algolia application and how to talk to it. */
public record AlgoliaSettings(
        @JsonPropertyDescription("The application's id.") String appId,

        @JsonPropertyDescription("A key that may write to the indices.")
        Secret apiKey,

        @JsonPropertyDescription("Sends every Algolia call to this address and nowhere else.")
        Optional<URI> url,

        @JsonPropertyDescription("The most write requests in flight at once.") @Default("8")
        int concurrency,

        @JsonPropertyDescription("The size at which a batch is cut.") @Default("2000000")
        int batchBytes,

        @JsonPropertyDescription("The most write requests a second.") @Default("100")
        int requestsPerSecond,

        @JsonPropertyDescription("How long to wait for one answer.") @Default("30s")
        Duration requestTimeout,

        @JsonPropertyDescription("How long after an unanswered write it is still taken to be possible that it lands.")
        @Default("30s")
        Duration quietTime,

        @JsonPropertyDescription("The API that records go through.") @Default("search")
        Api api,

        @JsonPropertyDescription("The application's region, for the Ingestion API.")
        Optional<Region> region) {

    public AlgoliaSettings {
        Limits.within("concurrency", concurrency, 1, 64);
        Limits.within("batch-bytes", batchBytes, 1000, 50_000_000);
        Limits.within("requests-per-second", requestsPerSecond, 1, 1_000_000);
        if (api == Api.INGESTION && region.isEmpty()) {
            throw new BadUsage("api: ingestion needs the application's region", "Add region: us or region: eu.");
        }
    }

    public enum Api {
        SEARCH,
        INGESTION
    }

    public enum Region {
        US,
        EU
    }

    /** Whether Algolia may change a record on its way into the index. */
    public boolean transforms() {
        return api == Api.INGESTION;
    }

    /** The size at which a batch is cut: never near the 5 MB that one push may have. */
    public int bytesABatch() {
        return transforms() ? Math.min(batchBytes, 4_500_000) : batchBytes;
    }

    /** Names the application and its address. A ledger is true only for the one that it was written for. */
    public String identity() {
        return appId
                + url.map(u -> "@" + u.getScheme() + "://" + u.getHost() + ":" + u.getPort())
                        .orElse("");
    }

    public AlgoliaSettings with(IndexSpec.Credentials other) {
        return new AlgoliaSettings(
                other.appId(),
                other.apiKey(),
                url,
                concurrency,
                batchBytes,
                requestsPerSecond,
                requestTimeout,
                quietTime,
                api,
                region);
    }
}
