package dev.camelia.bench.wide;

import dev.camelia.testing.AzureDrop;
import dev.camelia.testing.S3Drop;
import dev.camelia.testing.SftpDrop;
import dev.camelia.testing.WebDavDrop;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The paths that the scenario {@code wide} times. */
public final class Workloads {
    /** What all others are compared with. */
    public static final Workload NDJSON = Feeds.of(Format.NDJSON, Products::nested);

    /** These start differently from a {@code sync}. */
    public static final Set<String> COMMANDS = Set.of("verify", "preview", "dry-run", "init", "100-pipelines");

    private Workloads() {}

    public static Map<String, Workload> byName() {
        Map<String, Workload> all = new LinkedHashMap<>();
        all.put("csv", Feeds.of(Format.CSV, Products::text));
        all.put("grouped-csv", Feeds::grouped);
        all.put("json", Feeds.of(Format.JSON, Products::nested));
        all.put("xml", Feeds.of(Format.XML, Products::text));
        all.put("zip", Feeds.of(Format.ZIP, Products::nested));
        all.put("wide-rows", Feeds::wideRows);
        all.put("japanese", Feeds.of(Format.CSV, 5, number -> Products.japanese(number, 5000)));
        all.put("10-kb-records", Feeds.of(Format.NDJSON, 10, Products::tenKilobytes));
        all.put("large-groups", Feeds::largeGroups);
        all.put("typed-fields", Shaping::typed);
        all.put("expressions", Shaping::expressions);
        all.put("join", Shaping::joined);
        all.put("split", Shaping::split);
        all.put("ingestion", Commands::ingestion);
        all.put("verify", Commands::verify);
        all.put("preview", Commands::preview);
        all.put("dry-run", Commands::dryRun);
        all.put("init", Commands::init);
        all.put("100-pipelines", Commands::pipelines);
        all.put("variant-level", Systems.sfcc("variant-level", 8));
        all.put("master-level", Systems.sfcc("master-level", 1));
        all.put("attribute-sliced", Systems.sfcc("attribute-sliced", 2));
        all.put("large-masters", Systems::largeMasters);
        all.put("20-locales", Systems::twentyLocales);
        // Last, because some of their servers stay up.
        all.put("http", Locations::oneUrl);
        all.put("webdav", Locations.of(WebDavDrop::new));
        all.put("sftp", Locations.of(SftpDrop::new));
        all.put("s3", Locations.of(folder -> new S3Drop()));
        all.put("azure", Locations.of(folder -> new AzureDrop()));
        all.put("sql", Systems::sql);
        all.put("magento", Systems::magento);
        return all;
    }
}
