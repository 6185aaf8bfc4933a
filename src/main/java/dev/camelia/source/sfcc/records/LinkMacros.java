package dev.camelia.source.sfcc.records;

import dev.camelia.source.sfcc.shop.SiteLocale;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The platform's link macros in merchants' text, such as {@code $url('Page-Show', 'cid', 'about')$}. */
final class LinkMacros {
    private static final Pattern MACRO = Pattern.compile("(?i)\\$(url|httpUrl|httpsUrl)\\(([^$]{1,2000})\\)\\$");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

    private LinkMacros() {}

    static String expand(String text, Urls urls, SiteLocale locale) {
        return MACRO.matcher(text).replaceAll(macro -> {
            List<String> words = WORD.matcher(macro.group(2))
                    .results()
                    .map(word -> Objects.requireNonNullElse(word.group(1), word.group(2)))
                    .toList();
            if (words.isEmpty()) {
                return Matcher.quoteReplacement(macro.group());
            }
            String url = urls.controller(words, locale);
            return Matcher.quoteReplacement(macro.group(1).equalsIgnoreCase("url") ? url : urls.absolute(url));
        });
    }
}
