package dev.camelia.source.sfcc.shop;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Entry;
import dev.camelia.model.Mirror;
import dev.camelia.model.Text;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Preference;
import dev.camelia.source.sfcc.settings.RecordModel;
import dev.camelia.source.sfcc.settings.SfccSettings;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings with the site archive's preferences filled in.
 *
 * @param currencies empty for whatever the books have
 * @param defaultCurrency empty if not known
 * @param inventoryList empty if the site has none
 */
public record Site(
        String id,
        SfccSettings settings,
        Preferences preferences,
        String catalog,
        List<String> priceBooks,
        List<String> currencies,
        String defaultCurrency,
        String inventoryList,
        List<SiteLocale> locales,
        RecordModel model,
        String groupingAttribute,
        boolean indexOutOfStock,
        BigDecimal threshold) {

    /** @throws Failure if neither the settings nor the mirror say what the site is made of */
    public static Site of(SfccSettings settings, Mirror mirror) {
        List<String> sites =
                Kind.SITE.keys(mirror).stream().filter(id -> !id.isEmpty()).toList();
        String id = settings.site().orElseGet(() -> onlySite(sites));
        List<Entry> entries = new ArrayList<>(mirror.get(Kind.SITE.stored(), id));
        entries.addAll(mirror.get(Kind.SITE.stored(), ""));
        Preferences preferences = new Preferences(entries, settings.instance());
        if (!preferences.wereExported()) {
            requireStated(settings, id, sites);
        }
        List<String> currencies = (settings.currencies().isEmpty()
                        ? preferences.list(Preference.CURRENCIES)
                        : settings.currencies())
                .stream().map(code -> code.toUpperCase(Locale.ROOT)).distinct().toList();
        return new Site(
                id,
                settings,
                preferences,
                settings.catalog()
                        .or(() -> preferences.get(Preference.CATALOG))
                        .orElseThrow(() -> lacks(id, Preference.CATALOG, "catalog")),
                settings.priceBooks().orElseGet(() -> preferences.list(Preference.PRICE_BOOKS)),
                currencies,
                preferences.defaultCurrency().isEmpty() && !currencies.isEmpty()
                        ? currencies.get(0)
                        : preferences.defaultCurrency(),
                settings.inventoryList()
                        .or(() -> preferences.get(Preference.INVENTORY_LIST))
                        .orElse(""),
                locales(settings, preferences, id),
                settings.recordModel().orElseGet(() -> model(preferences)),
                settings.groupingAttribute()
                        .or(() -> preferences.get(Preference.GROUPING_ATTRIBUTE))
                        .orElse("color"),
                settings.indexOutOfStock()
                        .or(() -> preferences.get(Preference.INDEX_OUT_OF_STOCK).map(Boolean::parseBoolean))
                        .orElse(true),
                threshold(settings, preferences));
    }

    /** The site's library, if an export has brought it. One without an id is a private library in a bare file. */
    public Optional<String> library(Mirror mirror) {
        List<String> present = Kind.LIBRARY.keys(mirror);
        String named =
                settings.library().or(() -> preferences.get(Preference.LIBRARY)).orElse(id);
        return Stream.of(named, "").filter(present::contains).findFirst();
    }

    public boolean sellsIn(String currency) {
        return currencies.isEmpty() || currencies.contains(currency);
    }

    private static String onlySite(List<String> sites) {
        if (sites.size() != 1) {
            throw new BadUsage(
                    sites.isEmpty()
                            ? "no export names a site"
                            : "the exports hold several sites: " + Text.some(sites, sites.size()),
                    "Set site to the id of the one to index.");
        }
        return sites.get(0);
    }

    private static void requireStated(SfccSettings settings, String id, List<String> sites) {
        List<String> missing = new ArrayList<>();
        if (settings.catalog().isEmpty()) {
            missing.add("catalog");
        }
        if (settings.priceBooks().isEmpty()) {
            missing.add("price-books");
        }
        if (settings.inventoryList().isEmpty()) {
            missing.add("inventory-list");
        }
        if (settings.locales().isEmpty() && settings.siteLocales().isEmpty()) {
            missing.add("locales");
        }
        if (!missing.isEmpty()) {
            boolean misspelt = !sites.isEmpty() && !sites.contains(id);
            throw new BadUsage(
                    "no export holds the preferences of the site " + Text.quote(id)
                            + (misspelt ? ", only those of " + Text.some(sites, sites.size()) : ""),
                    (misspelt ? "Correct site, export" : "Export") + " the site's preferences with the archive, or set "
                            + String.join(", ", missing) + ".");
        }
    }

    private static List<SiteLocale> locales(SfccSettings settings, Preferences preferences, String id) {
        List<String> allowed = spelled(
                settings.siteLocales().isEmpty() ? preferences.list(Preference.LOCALES) : settings.siteLocales());
        List<String> wanted = Stream.of(settings.locales(), preferences.list(Preference.LOCALES_FOR_INDEXING), allowed)
                .filter(list -> !list.isEmpty())
                .findFirst()
                .map(Site::spelled)
                .orElseThrow(() -> lacks(id, Preference.LOCALES, "locales"));
        for (String locale : wanted) {
            if (!allowed.isEmpty() && !allowed.contains(locale)) {
                throw new BadUsage(
                        "the site " + Text.quote(id) + " has no locale " + Text.quote(locale) + ", only "
                                + String.join(", ", allowed),
                        "Correct locales. If the site has gained it since the export, list all in site-locales.");
            }
        }
        return wanted.stream()
                .map(locale -> SiteLocale.of(locale, settings.localeFallbacks()))
                .toList();
    }

    private static List<String> spelled(List<String> locales) {
        return locales.stream().map(SiteLocale::spelled).distinct().toList();
    }

    private static RecordModel model(Preferences preferences) {
        String label = preferences.get(Preference.RECORD_MODEL).orElse(RecordModel.VARIANT_LEVEL.label());
        return Arrays.stream(RecordModel.values())
                .filter(model -> model.label().equals(label))
                .findFirst()
                .orElseThrow(() -> unusable(Preference.RECORD_MODEL, label, "record-model"));
    }

    private static BigDecimal threshold(SfccSettings settings, Preferences preferences) {
        String text = settings.inStockThreshold()
                .map(String::valueOf)
                .or(() -> preferences.get(Preference.IN_STOCK_THRESHOLD))
                .orElse("1");
        try {
            BigDecimal threshold = BigDecimal.valueOf(Double.parseDouble(text));
            return threshold.signum() > 0 ? threshold : BigDecimal.ONE;
        } catch (NumberFormatException e) {
            throw unusable(Preference.IN_STOCK_THRESHOLD, text, "in-stock-threshold");
        }
    }

    private static BadUsage lacks(String id, Preference preference, String setting) {
        return new BadUsage(
                "the preferences of the site " + Text.quote(id) + " have no " + preference.id(),
                "Set " + setting + ".");
    }

    private static BadUsage unusable(Preference preference, String value, String setting) {
        return new BadUsage(
                "the site preference " + preference.id() + " has the unknown value " + Text.quote(value),
                "Set " + setting + ".");
    }
}
