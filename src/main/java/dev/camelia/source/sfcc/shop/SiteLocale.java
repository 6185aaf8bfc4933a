package dev.camelia.source.sfcc.shop;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A locale that gets indices.
 *
 * @param id as in an index's name: {@code fr_FR} or {@code default}
 * @param languages where its texts are looked for, in order; the default language is empty
 */
public record SiteLocale(String id, List<String> languages) {
    private static final String DEFAULT = "default";

    static SiteLocale of(String id, Map<String, String> fallbacks) {
        Map<String, String> chosen = new HashMap<>();
        fallbacks.forEach((from, to) -> chosen.put(spelled(from), spelled(to)));
        Set<String> chain = new LinkedHashSet<>();
        String locale = id;
        while (!locale.equals("none") && chain.add(locale.equals(DEFAULT) ? "" : locale)) {
            int country = locale.lastIndexOf('_');
            locale = chosen.getOrDefault(locale, country > 0 ? locale.substring(0, country) : DEFAULT);
        }
        return new SiteLocale(id, List.copyOf(chain));
    }

    static String spelled(String locale) {
        return locale.equals("x-default") ? DEFAULT : locale.replace('-', '_');
    }
}
