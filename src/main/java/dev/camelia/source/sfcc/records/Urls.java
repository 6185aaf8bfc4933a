package dev.camelia.source.sfcc.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.settings.UrlSettings;
import dev.camelia.source.sfcc.shop.Category;
import dev.camelia.source.sfcc.shop.Product;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.SiteLocale;
import dev.camelia.source.sfcc.shop.Variation;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The addresses of a site's pages and images. */
final class Urls {
    private static final Pattern ABSOLUTE = Pattern.compile("(?i)(https?:)?//|data:");
    private static final Pattern PLACEHOLDER = Pattern.compile("(?=\\{)|(?<=})");

    private static final Pattern PATTERN_PLACEHOLDER = Pattern.compile("(?=\\$\\{)|(?<=})");

    private final Shop shop;
    private final UrlSettings settings;
    private final Map<String, Map<String, String[]>> templates = new HashMap<>();
    private final Map<String, String[]> patterns = new HashMap<>();
    private final Map<String, String> imageFolders = new HashMap<>();

    Urls(Shop shop) {
        this.shop = shop;
        settings = shop.site().settings().urls();
    }

    String product(Product product, SiteLocale locale) {
        return fill(settings.product(), product.id(), locale, () -> product.pageText(Tag.PAGE_URL, locale.languages()));
    }

    /** The master's page with one variation value chosen. The platform doubles an underscore in these names. */
    String variation(Product master, Variation variation, String value, SiteLocale locale) {
        String page = product(master, locale);
        return page + (page.contains("?") ? "&" : "?") + "dwvar_"
                + encode(master.id().replace("_", "__")) + "_" + encode(variation.id()) + "=" + encode(value);
    }

    String category(Category category, SiteLocale locale) {
        return absolute(fill(settings.category(), category.id(), locale, () -> pageUrl(category.xml(), locale)));
    }

    String content(String id, Element content, SiteLocale locale) {
        return fill(settings.content(), id, locale, () -> pageUrl(content, locale));
    }

    /** A controller's address, from its name and then its parameters' names and values. */
    String controller(List<String> words, SiteLocale locale) {
        StringBuilder url =
                new StringBuilder(fill(UrlSettings.PIPELINES, "", locale, () -> "")).append(encode(words.get(0)));
        for (int i = 1; i + 1 < words.size(); i += 2) {
            url.append(i == 1 ? '?' : '&')
                    .append(encode(words.get(i)))
                    .append('=')
                    .append(encode(words.get(i + 1)));
        }
        return url.toString();
    }

    String absolute(String url) {
        return url.startsWith("/") ? join(settings.storefront().orElse(""), url) : url;
    }

    String image(String catalog, String path) {
        if (path.indexOf(':') + path.indexOf("//") > -2
                && ABSOLUTE.matcher(path).lookingAt()) {
            return path;
        }
        return join(imageFolders.computeIfAbsent(catalog, this::imageFolder), path.replace(" ", "%20"));
    }

    /** An image's alt or title pattern, cut around its placeholders. */
    String[] pieces(String pattern) {
        return patterns.computeIfAbsent(pattern, PATTERN_PLACEHOLDER::split);
    }

    private String imageFolder(String catalog) {
        Element images = shop.header(Kind.CATALOG, catalog).child(Tag.IMAGE_SETTINGS);
        Element external = images.child(Tag.EXTERNAL_LOCATION);
        return Stream.of(external.get(Tag.HTTPS_URL), external.get(Tag.HTTP_URL))
                .filter(url -> !url.isEmpty())
                .findFirst()
                .orElseGet(() -> join(
                        join(
                                settings.images().or(settings::storefront).orElse(""),
                                "on/demandware.static/-/Sites-" + encode(catalog) + "/default"),
                        images.child(Tag.INTERNAL_LOCATION).get(Tag.BASE_PATH)));
    }

    private String fill(String template, String id, SiteLocale locale, Supplier<String> pageUrl) {
        String[] pieces = templates
                .computeIfAbsent(template, absent -> new HashMap<>())
                .computeIfAbsent(
                        locale.id(),
                        absent -> PLACEHOLDER.split(
                                template.replace("{site}", encode(shop.site().id()))
                                        .replace("{locale}", encode(locale.id()))));
        StringBuilder url = new StringBuilder(template.length() + 64);
        for (String piece : pieces) {
            url.append(
                    switch (piece) {
                        case "{id}" -> encode(id);
                        case "{page-url}" ->
                            pageUrl.get().isEmpty()
                                    ? encode(id)
                                    : encode(pageUrl.get()).replace("%2F", "/");
                        default -> piece;
                    });
        }
        return url.toString();
    }

    private static String pageUrl(Element xml, SiteLocale locale) {
        return xml.child(Tag.PAGE_ATTRIBUTES).localized(Tag.PAGE_URL, locale.languages());
    }

    private static String join(String folder, String path) {
        String start = folder.endsWith("/") ? folder.substring(0, folder.length() - 1) : folder;
        return path.startsWith("/") ? start + path : start + "/" + path;
    }

    private static String encode(String text) {
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter != '-' && (letter > 'z' || !Character.isLetterOrDigit(letter))) {
                return URLEncoder.encode(text, UTF_8).replace("+", "%20");
            }
        }
        return text;
    }
}
