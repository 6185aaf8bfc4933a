package dev.camelia.storefront;

import static org.springframework.web.util.HtmlUtils.htmlEscape;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The shell of the search page, which embeds the script as a shop would. Results are rendered in the browser. */
final class Page {
    private static final List<String> PASSED_ON =
            List.of("store", "locale", "currency", "group", "expires", "signature", "landing");

    private Page() {}

    /** @param home the way from this page's address to the storefront's */
    static String html(String title, Visit visit, Map<String, String> asked, String home) {
        return """
                <!doctype html>
                <html lang="%s">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%s</title>
                <link rel="icon" href="data:,">
                <link rel="stylesheet" href="%3$ssearch.css">
                <script src="%3$ssearch.js" data-page%4$s defer></script>
                </head>
                <body class="camelia cm-page">
                <header>
                <div class="cm-top"><div id="cm-name"></div><div id="camelia-box"></div><div id="cm-switches"></div></div>
                <nav id="cm-menu"></nav>
                </header>
                <main id="camelia-results"><noscript>Search needs JavaScript.</noscript></main>
                <div id="cm-consent"></div>
                </body>
                </html>
                """.formatted(
                visit.store().market().locale().orElse(Locale.ENGLISH).toLanguageTag(),
                htmlEscape(visit.page().map(page -> page.title() + " · ").orElse("") + title),
                home,
                PASSED_ON.stream()
                        .filter(asked::containsKey)
                        .map(name -> " data-" + name + "=\"" + htmlEscape(asked.getOrDefault(name, "")) + '"')
                        .collect(Collectors.joining()));
    }

    /** Only pictures may come from anywhere, since records name them. */
    static String policy(Visit visit) {
        String algolia = visit.store()
                .algoliaOrigin()
                .orElse("https://*.algolia.net https://*.algolianet.com https://*.algolia.io");
        return "default-src 'self'; img-src * data:; base-uri 'none'; connect-src 'self' " + algolia;
    }
}
