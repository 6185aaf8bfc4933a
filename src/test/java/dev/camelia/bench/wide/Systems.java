package dev.camelia.bench.wide;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Contents;
import dev.camelia.bench.LargeLuma;
import dev.camelia.bench.scenario.SqlLoad;
import dev.camelia.bench.wide.Workload.Timing;
import dev.camelia.testing.MariaDb;
import dev.camelia.testing.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** First syncs from SFCC's exports and from databases. */
final class Systems {
    private static final List<String> ONE_LOCALE = List.of("en_US");
    private static final List<String> TWENTY_LOCALES = List.of(
            "en_US en_GB fr_FR fr_CA de_DE de_AT it_IT es_ES es_MX pt_PT pt_BR nl_NL sv_SE da_DK fi_FI pl_PL cs_CZ ja_JP ko_KR zh_CN"
                    .split(" "));

    private Systems() {}

    /** Masters of two colours in four sizes. */
    static Workload sfcc(String model, int recordsAMaster) {
        return (bench, size) -> sfcc(bench, new SiteArchive(1 + size / 9, 2, 4, ONE_LOCALE), model, recordsAMaster);
    }

    /** The masters get more colours with the size, and stay as many. */
    static Timing largeMasters(Bench bench, int size) throws Exception {
        SiteArchive archive = new SiteArchive(10, 1 + size / 500, 50, ONE_LOCALE);
        return sfcc(bench, archive, "variant-level", archive.variants());
    }

    static Timing twentyLocales(Bench bench, int size) throws Exception {
        return sfcc(bench, new SiteArchive(1 + size / 100, 2, 4, TWENTY_LOCALES), "variant-level", 8);
    }

    private static Timing sfcc(Bench bench, SiteArchive archive, String model, int recordsAMaster) throws Exception {
        Path folder = bench.folder("input");
        long read = archive.write(folder.resolve("site.zip"));
        bench.reset();
        bench.configure("""
                shop:
                  index-prefix: shop
                  source: {type: sfcc, full: "%s", site: Shop, catalog: shop, price-books: usd, inventory-list: stock,
                    locales: %s, indices: products, record-model: %s, urls: {storefront: "https://shop.example"}}
                """.formatted(folder, archive.locales(), model));
        double seconds = bench.camelia("sync").seconds();
        int last = archive.masters() - 1;
        String id = switch (model) {
            case "variant-level" -> archive.variant(last, 0);
            case "master-level" -> archive.master(last);
            default -> archive.master(last) + "-color0";
        };
        for (String locale : archive.locales()) {
            String index = "shop__products__" + locale;
            assertThat(Contents.of(bench.algolia(), index).records())
                    .isEqualTo((long) archive.masters() * recordsAMaster);
            JsonNode record = bench.algolia().call("GET", "/1/indexes/" + index + "/" + id, "");
            assertThat(record.path("name").asText()).isEqualTo(archive.name(last, locale));
            assertThat(record.findPath("price").path("USD").asText()).isEqualTo("1.95");
        }
        return new Timing(seconds, Math.max(read, indexed(bench)));
    }

    static Timing sql(Bench bench, int size) throws Exception {
        try (Postgres database = Postgres.fresh()) {
            Contents contents = SqlLoad.fill(database, size);
            bench.reset();
            bench.configure("parts: {source: {type: sql, url: \"%s\", query: SELECT * FROM parts, id: objectID}}"
                    .formatted(database.ownerUrl()));
            double seconds = bench.camelia("sync").seconds();
            bench.check("parts", contents);
            return new Timing(seconds, indexed(bench));
        }
    }

    static Timing magento(Bench bench, int size) throws Exception {
        int copies = 1 + size / LargeLuma.SKUS;
        try (MariaDb luma = LargeLuma.of(copies)) {
            bench.reset();
            bench.configure("luma: {source: {type: magento, url: \"%s\", user: %s, password: %s}}"
                    .formatted(luma.url(), MariaDb.USER, MariaDb.PASSWORD));
            double seconds = bench.camelia("sync").seconds();
            assertThat(Contents.of(bench.algolia(), "magento2_default_products").records())
                    .isEqualTo((long) copies * LargeLuma.VISIBLE);
            return new Timing(seconds, indexed(bench));
        }
    }

    private static long indexed(Bench bench) throws IOException {
        return bench.algolia()
                .call("GET", "/1/indexes", "")
                .path("items")
                .valueStream()
                .mapToLong(index -> index.path("dataSize").asLong())
                .sum();
    }
}
