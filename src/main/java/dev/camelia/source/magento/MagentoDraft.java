package dev.camelia.source.magento;

import dev.camelia.config.SourceType;
import dev.camelia.jdbc.Login;
import dev.camelia.jdbc.Queries;
import dev.camelia.jdbc.ReadFailure;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import dev.camelia.source.magento.change.Log;
import dev.camelia.source.magento.shop.Choices;
import dev.camelia.source.magento.shop.Shop;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** The pipeline that {@code init} writes for a Magento database. */
final class MagentoDraft {
    private static final String CHOICES = """
              # Stores, attributes, facets, sorts and index names come from the shop's own settings.
              # Those that are set in app/etc/env.php or config.php are in no table, so repeat them here:
              # config:
              #   algoliasearch_instant/instant/is_instant_enabled: 1
              # Images link to the uploaded files. For the resized ones, copy the folders from a live record:
              # images: {image-hash: ..., thumbnail-hash: ...}
            # index-prefix: trial_   # fills other indices than the storefront's, for a first look
            """;

    private final Login login;
    private final List<String> lines = new ArrayList<>(List.of("source:", "  type: magento"));
    private final List<String> findings = new ArrayList<>();

    MagentoDraft(Login login) {
        this.login = login;
    }

    SourceType.Draft draft(Queries db, List<String> prefixes) {
        String url = login.withoutPassword();
        add("url", login.withVariables(findings::add));
        if (!url.equals(login.url())) {
            lines.add("  password: ${DB_PASSWORD}");
            findings.add("The password is not written to the file. Set DB_PASSWORD to it.");
        }
        String prefix = prefixes.get(0);
        if (prefixes.size() > 1) {
            add("table-prefix", prefix);
            findings.add("The database holds several shops, under the prefixes " + prefixes + ". The first was taken.");
        }
        try {
            describe(Shop.read(db, Choices.ofTables(prefix), Clock.systemUTC()));
        } catch (ReadFailure e) {
            throw e;
        } catch (Failure e) {
            // The file is where a missing or malformed setting gets overridden, so it is still written.
            findings.add("This needs mending first: " + e.problem());
        }
        return new SourceType.Draft("magento", String.join("\n", lines) + "\n" + CHOICES, findings);
    }

    private void add(String key, String value) {
        lines.add("  " + key + ": " + Json.object().textNode(value));
    }

    private void describe(Shop shop) {
        String prefix = shop.tables().prefix();
        findings.add((shop.products().table().isStaged() ? "Adobe Commerce" : "Magento") + " with "
                + Text.count(
                        shop.tables()
                                .number("SELECT COUNT(*) FROM "
                                        + shop.products().table().current()),
                        "product")
                + " and "
                + Text.count(shop.stores().size(), "store view")
                + (prefix.isEmpty() ? "" : ", under the table prefix " + prefix) + ".");
        findings.add("It fills "
                + Text.some(
                        shop.indices().stream().map(IndexSpec::name).toList(),
                        shop.indices().size()) + ".");
        findings.add(
                Log.present(shop).isEmpty()
                        ? "It has no changelog tables, so edits are found by comparing checksums."
                        : "Edits are found in its changelog tables, and by comparing checksums.");
    }
}
