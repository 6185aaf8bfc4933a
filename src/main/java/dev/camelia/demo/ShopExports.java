package dev.camelia.demo;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the shop's site archive and its delta archives. It sells in three currencies and three locales. */
public final class ShopExports {
    public static final String SITE = "Fernwick";
    public static final int VARIANTS_A_STYLE = Style.VARIANTS;

    private static final String LIST = "fernwick-stock";

    /** What a dollar buys, in hundredths. */
    private static final Map<String, Integer> RATES = new TreeMap<>(Map.of("USD", 100, "EUR", 94, "GBP", 81));

    private final List<Style> styles;
    private final boolean drawn;

    /** @param drawn whether each image is a picture in the export itself, instead of a path */
    public ShopExports(int styles, boolean drawn) {
        this.styles = IntStream.range(0, styles).mapToObj(Style::new).toList();
        this.drawn = drawn;
    }

    public void writeFull(Path file, Instant time) {
        Markup.archive(file, "fernwick", time, archive -> {
            new CatalogFiles(drawn).master(archive, styles);
            CatalogFiles.storefront(archive, styles);
            CatalogFiles.library(archive);
            for (String currency : RATES.keySet()) {
                book(archive, currency, false, styles, 100);
                book(
                        archive,
                        currency,
                        true,
                        styles.stream().filter(Style::isOnSale).toList(),
                        75);
            }
            stock(archive, styles, variant -> Math.floorMod(variant.hashCode() * 31, 23));
            site(archive);
        });
    }

    /** Puts every variant of these styles on sale, at a percentage of its list price. */
    public void writeSale(
            Path file, Instant time, Collection<Integer> styleNumbers, int percent, List<String> currencies) {
        Markup.archive(
                file,
                UUID.randomUUID().toString(),
                time,
                archive ->
                        currencies.forEach(currency -> book(archive, currency, true, chosen(styleNumbers), percent)));
    }

    /** Sets the stock of every variant of these styles. */
    public void writeStock(Path file, Instant time, Collection<Integer> styleNumbers, int quantity) {
        Markup.archive(
                file,
                UUID.randomUUID().toString(),
                time,
                archive -> stock(archive, chosen(styleNumbers), variant -> quantity));
    }

    static List<String> currencies() {
        return List.copyOf(RATES.keySet());
    }

    private List<Style> chosen(Collection<Integer> numbers) {
        return numbers.stream().map(styles::get).toList();
    }

    private static String bookId(String currency, boolean sale) {
        return currency.toLowerCase(Locale.ROOT) + (sale ? "-sale-prices" : "-list-prices");
    }

    private static void book(Markup.Archive archive, String currency, boolean sale, List<Style> priced, int percent) {
        String id = bookId(currency, sale);
        archive.file("pricebooks/" + id + ".xml", "pricebooks", "pricebook/2006-10-31", xml -> {
            xml.open("pricebook")
                    .open("header", "pricebook-id", id)
                    .text("currency", currency)
                    .text("online-flag", true);
            if (sale) {
                xml.text("parent", bookId(currency, false));
            }
            xml.close().open("price-tables");
            for (Style style : priced) {
                String amount = style.dollars() * requireNonNull(RATES.get(currency)) * percent / 10_000 + ".95";
                style.variants()
                        .forEach(variant -> xml.open("price-table", "product-id", variant.id())
                                .text("amount", amount, "quantity", "1")
                                .close());
            }
            xml.close().close();
        });
    }

    private static void stock(Markup.Archive archive, List<Style> stocked, Function<String, Integer> quantity) {
        archive.file("inventory-lists/" + LIST + ".xml", "inventory", "inventory/2007-05-31", xml -> {
            xml.open("inventory-list")
                    .open("header", "list-id", LIST)
                    .text("default-instock", false)
                    .close()
                    .open("records");
            for (Style style : stocked) {
                style.variants()
                        .forEach(variant -> xml.open("record", "product-id", variant.id())
                                .text("allocation", quantity.apply(variant.id()))
                                .text("allocation-timestamp", "2026-01-01T04:00:00.000Z")
                                .text("perpetual", false)
                                .text("preorder-backorder-handling", "none")
                                .text("ats", quantity.apply(variant.id()))
                                .text("on-order", 0)
                                .text("turnover", 0)
                                .close());
            }
            xml.close().close();
        });
    }

    private static void site(Markup.Archive archive) {
        String folder = "sites/" + SITE + "/";
        archive.file(
                folder + "site.xml",
                "site",
                "site/2007-04-30",
                xml -> xml.text("name", SITE).text("currency", "USD"),
                "site-id",
                SITE);
        Map<String, String> preferences = new TreeMap<>(Map.of(
                "SiteCatalog",
                CatalogFiles.STOREFRONT,
                "SiteCurrencies",
                String.join(":", RATES.keySet()),
                "SiteInventoryList",
                LIST,
                "SiteLocales",
                "en_US:fr_FR:de_DE",
                "SitePriceBooks",
                RATES.keySet().stream()
                        .flatMap(currency -> Stream.of(bookId(currency, false), bookId(currency, true)))
                        .collect(Collectors.joining(":"))));
        archive.file(folder + "preferences.xml", "preferences", "preferences/2007-03-31", xml -> {
            xml.open("standard-preferences").open("all-instances");
            preferences.forEach((id, value) -> xml.text("preference", value, "preference-id", id));
            xml.close().close();
        });
    }
}
