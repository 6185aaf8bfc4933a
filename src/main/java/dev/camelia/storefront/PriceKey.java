package dev.camelia.storefront;

import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.IndexSpec;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where prices lie in a record: a path that may have {@code {currency}} and {@code {group}} in it. */
record PriceKey(String template) {
    private static final String CURRENCY = "{currency}";
    private static final String GROUP = "{group}";
    private static final String NAMES =
            "(variant|product|unit|sales|retail|current)?(price|preis|prix|precio|prezzo|prijs)";

    static Optional<PriceKey> of(StorefrontSettings settings, Store store, Sample sample) {
        return settings.fields()
                .price()
                .or(store.market()::price)
                .or(() -> guess(store, sample))
                .map(PriceKey::new);
    }

    /** What the shop sorts by is the surest sign. */
    private static Optional<String> guess(Store store, Sample sample) {
        List<String> found = sample.find("(variants\\.)?" + NAMES + "s?(\\.[a-z]{3}|\\.amount|\\.value)?");
        return store.products().sorts().stream()
                .map(IndexSpec.Sort::attribute)
                .filter(found::contains)
                .findFirst()
                .or(() -> found.stream().findFirst())
                .map(path -> path.replaceFirst("\\.[A-Z]{3}$", "." + CURRENCY));
    }

    static String fill(String template, String currency, String group) {
        return template.replace(CURRENCY, currency).replace(GROUP, group);
    }

    String of(String currency, String group) {
        return fill(template, currency, group);
    }

    boolean dependsOnGroup() {
        return template.contains(GROUP);
    }

    /** The top-level attribute. */
    String root() {
        return template.replaceFirst("[.{].*", "");
    }

    /** Whether a path is anybody's price. */
    boolean matches(String path) {
        return pattern("[^.]+").matcher(path).matches();
    }

    /** Whether a path is this group's price in some currency. */
    boolean matches(String path, String group) {
        return pattern(Pattern.quote(group)).matcher(path).matches();
    }

    /** Whether a path holds anybody's price, or goes on from one as {@code price.USD.group_1_max} does. */
    boolean touches(String path) {
        Matcher inside = pattern("[^.]+").matcher(path + ".");
        return inside.lookingAt() || inside.hitEnd();
    }

    List<String> currenciesIn(Sample sample) {
        return template.contains(CURRENCY)
                ? sample.paths().stream()
                        .map(pattern("[^.]+")::matcher)
                        .filter(Matcher::matches)
                        .map(found -> found.group(1))
                        .distinct()
                        .toList()
                : List.of();
    }

    private Pattern pattern(String group) {
        return Pattern.compile(fill(Pattern.quote(template), "\\E([A-Z]{3})\\Q", "\\E" + group + "\\Q"));
    }
}
