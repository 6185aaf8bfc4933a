package dev.camelia.source.sfcc;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Build;
import dev.camelia.model.Failure;
import dev.camelia.model.FileFormat;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Market;
import dev.camelia.model.Mirror;
import dev.camelia.model.Problem;
import dev.camelia.model.Source;
import dev.camelia.model.Text;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.records.CategoryRecords;
import dev.camelia.source.sfcc.records.ContentRecords;
import dev.camelia.source.sfcc.records.IndexNames;
import dev.camelia.source.sfcc.records.ProductRecords;
import dev.camelia.source.sfcc.settings.IndexKind;
import dev.camelia.source.sfcc.settings.SfccSettings;
import dev.camelia.source.sfcc.shop.Products;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.Site;
import dev.camelia.source.sfcc.shop.TooDeep;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One site's products, categories and content, built from the mirror of its exports. */
final class SfccSource implements Source {
    /** So many families are in memory at once. */
    private static final int FAMILIES = 128;

    private final SfccSettings settings;
    private final IndexNames names;
    private final SfccFiles files;
    private final Recall recall = new Recall();

    SfccSource(SfccSettings settings, IndexNames names) {
        this.settings = settings;
        this.names = names;
        files = new SfccFiles(settings);
    }

    @Override
    public List<IndexSpec> indices(Mirror mirror) {
        if (awaitsFirstExport(mirror)) {
            return List.of();
        }
        Site site = shop(mirror).site();
        return settings.indices().stream()
                .distinct()
                .filter(kind ->
                        kind != IndexKind.CONTENTS || site.library(mirror).isPresent())
                .flatMap(kind -> site.locales().stream().map(locale -> names.spec(kind, locale)))
                .toList();
    }

    @Override
    public Market market(String scope, Mirror mirror) {
        Site site = Site.of(settings, mirror);
        return Market.of(
                Optional.of(scope)
                        .filter(id -> !id.equals("default"))
                        .map(id -> Locale.forLanguageTag(id.replace('_', '-'))),
                Stream.concat(Stream.of(site.defaultCurrency()), site.currencies().stream())
                        .filter(code -> !code.isEmpty() && site.sellsIn(code))
                        .distinct()
                        .toList());
    }

    @Override
    public void listUnits(Mirror mirror, Consumer<String> units) {
        if (awaitsFirstExport(mirror)) {
            return;
        }
        Site site = shop(mirror).site();
        if (Unit.Type.PRODUCT.isIndexed(settings)) {
            // A family of which nothing is assigned to a category is not on the site.
            FamilyMarks families = new FamilyMarks(mirror, id -> units.accept(Unit.Type.PRODUCT.key(id)));
            try (Pages assigned = new Pages(families::containing)) {
                listPart(mirror, Kind.ASSIGNMENTS, site.catalog(), assigned::add);
            }
        }
        if (Unit.Type.CATEGORY.isIndexed(settings)) {
            listPart(mirror, Kind.CATEGORY, site.catalog(), id -> units.accept(Unit.Type.CATEGORY.key(id)));
        }
        if (Unit.Type.CONTENT.isIndexed(settings)) {
            site.library(mirror)
                    .ifPresent(library ->
                            listPart(mirror, Kind.CONTENT, library, id -> units.accept(Unit.Type.CONTENT.key(id))));
        }
    }

    private static void listPart(Mirror mirror, Kind kind, String part, Consumer<String> ids) {
        mirror.forEach(kind.stored(), entry -> {
            if (entry.address().part().equals(part)) {
                ids.accept(entry.address().key());
            }
        });
    }

    @Override
    public void build(List<String> keys, Mirror mirror, Instant now, BiConsumer<String, Build> built) {
        if (awaitsFirstExport(mirror)) {
            throw noExport();
        }
        // A build of one unit is how explain learns which files it comes from, so that reads the mirror itself.
        Shop shop = shop(keys.size() > 1 ? recall.over(mirror) : mirror);
        CategoryRecords categories = new CategoryRecords(shop, names);
        ContentRecords contents = new ContentRecords(shop, names);
        List<String> families = new ArrayList<>();
        for (String key : keys) {
            Unit unit = Unit.of(key)
                    .filter(known -> known.type().isIndexed(settings))
                    .orElse(null);
            if (unit == null) {
                built.accept(key, new Build.Gone("it is of no kind that is indexed"));
            } else if (unit.type() == Unit.Type.PRODUCT) {
                families.add(unit.id());
            } else {
                built.accept(
                        key,
                        unit.type() == Unit.Type.CATEGORY
                                ? unlessTooDeep(() -> categories.build(unit.id(), now))
                                : contents.build(unit.id()));
            }
        }
        ProductRecords records = new ProductRecords(shop, names);
        for (int from = 0; from < families.size(); from += FAMILIES) {
            List<String> ids = families.subList(from, Math.min(families.size(), from + FAMILIES));
            Products products = new Products(shop, ids);
            ids.forEach(id ->
                    built.accept(Unit.Type.PRODUCT.key(id), unlessTooDeep(() -> records.build(products, id, now))));
        }
    }

    private static Build unlessTooDeep(Supplier<Build> build) {
        try {
            return build.get();
        } catch (TooDeep e) {
            return new Build.Held(e.problem());
        }
    }

    @Override
    public List<String> unitsOf(String id, Mirror mirror) {
        return awaitsFirstExport(mirror)
                ? List.of()
                : new Finder(shop(mirror)).unitsOf(id).stream().map(Unit::key).toList();
    }

    @Override
    public List<String> explain(String id, Mirror mirror, Instant now) {
        try {
            return awaitsFirstExport(mirror) ? List.of() : new Explainer(shop(mirror), now).explain(id);
        } catch (TooDeep e) {
            return List.of("`" + id + "` is held: " + e.problem());
        }
    }

    @Override
    public List<Problem> check(Mirror mirror) {
        return awaitsFirstExport(mirror) ? List.of(noExport().problem()) : Checkup.of(shop(mirror));
    }

    @Override
    public Optional<FileFormat> files() {
        return Optional.of(files);
    }

    private boolean awaitsFirstExport(Mirror mirror) {
        return Kind.CATALOG.keys(recall.over(mirror)).isEmpty();
    }

    private Failure noExport() {
        return new Failure(
                "no full export of a catalog has come yet",
                "Put a site archive into " + settings.full().get(0).address() + ".");
    }

    private Shop shop(Mirror mirror) {
        Shop shop = new Shop(Site.of(settings, mirror), mirror);
        String catalog = shop.site().catalog();
        if (!shop.header(Kind.CATALOG, catalog).exists()) {
            List<String> present = Kind.CATALOG.keys(mirror);
            throw new BadUsage(
                    "no full export holds the site's catalog " + Text.quote(catalog) + ", only "
                            + Text.some(present, present.size()),
                    "Export that catalog too, or correct catalog.");
        }
        return shop;
    }
}
