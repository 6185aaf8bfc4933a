package dev.camelia.source.magento;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.config.Default;
import dev.camelia.config.Limits;
import dev.camelia.config.Spelling;
import dev.camelia.jdbc.Dialect;
import dev.camelia.jdbc.Login;
import dev.camelia.jdbc.ReadPool;
import dev.camelia.model.BadUsage;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Schedule;
import dev.camelia.model.Secret;
import dev.camelia.model.Text;
import dev.camelia.source.magento.product.ImageSettings;
import dev.camelia.source.magento.shop.Choices;
import dev.camelia.source.magento.shop.Defaults;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code source:} block of {@code type: magento}. */
public record MagentoSettings(
        @JsonPropertyDescription("The JDBC URL of Magento's database, such as jdbc:mariadb://host/magento.")
        String url,

        @JsonPropertyDescription("A user who may SELECT from it.")
        Optional<String> user,

        @JsonPropertyDescription("That user's password.") Optional<Secret> password,

        @JsonPropertyDescription("Which Magento to read, where one database holds several.")
        Optional<String> tablePrefix,

        @JsonPropertyDescription("The JDBC URL of the database with the orders, where that is another one.")
        Optional<String> salesUrl,

        @JsonPropertyDescription("Values by Magento configuration path, which beat those in the database.")
        Map<String, JsonNode> config,

        @JsonPropertyDescription("Settings of single store views, by their code.")
        Map<String, Store> stores,

        @JsonPropertyDescription("The codes of the store views to index; all by default.")
        List<String> onlyStores,

        @JsonPropertyDescription(
                "Sends each store view to the application whose id and key the shop has stored for it.")
        @Default("false")
        boolean useShopKeys,

        @JsonPropertyDescription("Which address an image gets.") @Default("{}")
        ImageSettings images,

        @JsonPropertyDescription("How often Magento's changelog tables are read.") @Default("1s")
        Schedule poll,

        @JsonPropertyDescription(
                "How often the catalog's checksums are compared; by default a twentieth of the time is spent on it, with at least 5s between.")
        Optional<Schedule> compare,

        @JsonPropertyDescription("How often sales and search terms are read.") @Default("15m")
        Schedule popularity,

        @JsonPropertyDescription("How often everything is built again, as a safety net; 0s for never.") @Default("24h")
        Duration fullPass,

        @JsonPropertyDescription("The most connections to open.") @Default("4")
        int connections,

        @JsonPropertyDescription("How long one query may take.") @Default("5m")
        Duration timeout,

        @JsonPropertyDescription("The most queries a second; no limit by default.")
        Optional<Integer> maxQueriesPerSecond) {

    public record Store(
            @JsonPropertyDescription("Values by Magento configuration path, for this store view alone.")
            Map<String, JsonNode> config,

            @JsonPropertyDescription("The application that holds its indices, if not the pipeline's.")
            Optional<String> appId,

            @JsonPropertyDescription("A key that may write to that application.")
            Optional<Secret> apiKey) {
        public Store {
            checkPaths(config);
            if (appId.isPresent() != apiKey.isPresent()) {
                throw new BadUsage("a store has only one of app-id and api-key", "Give both, or neither.");
            }
        }
    }

    public MagentoSettings {
        checkPaths(config);
        Limits.within("connections", connections, 1, 64);
        Limits.within("timeout, in seconds,", timeout.toSeconds(), 1, 86_400);
        maxQueriesPerSecond.ifPresent(rate -> Limits.within("max-queries-per-second", rate, 1, 1_000_000));
        if (!Stream.concat(Stream.of(url), salesUrl.stream()).allMatch(each -> Dialect.of(each) == Dialect.MYSQL)) {
            throw new BadUsage(
                    "url or sales-url does not name a MySQL or MariaDB database",
                    "Write it as jdbc:mariadb://host/database.");
        }
    }

    private static void checkPaths(Map<String, JsonNode> config) {
        List<String> known = Defaults.paths();
        for (String path : config.keySet()) {
            if (!known.contains(path)) {
                throw new BadUsage(
                        Text.quote(path) + " is not a Magento setting that affects the indices",
                        Spelling.nearest(path, known)
                                .map(near -> "Did you mean " + near + "?")
                                .orElse("docs/magento.md lists those that do."));
            }
        }
    }

    ReadPool pool(String database) {
        return new ReadPool(
                new Login(database, user, password), new ReadPool.Limits(connections, timeout, maxQueriesPerSecond));
    }

    Choices choices(Optional<String> indexPrefix) {
        Map<String, Map<String, JsonNode>> storeConfig = new HashMap<>();
        Map<String, IndexSpec.Credentials> credentials = new HashMap<>();
        stores.forEach((code, store) -> {
            storeConfig.put(code, store.config);
            store.appId.ifPresent(
                    id -> credentials.put(code, new IndexSpec.Credentials(id, store.apiKey.orElseThrow())));
        });
        return new Choices(tablePrefix, indexPrefix, onlyStores, config, storeConfig, credentials, useShopKeys);
    }

    @Override
    public String toString() {
        return new Login(url).toString();
    }
}
