package dev.camelia.shape;

import org.jsoup.Jsoup;

/** HTML as a shopper reads it. */
public final class Html {
    private Html() {}

    /** The text on one line: entities decoded once, tags, scripts and styles gone, a space between blocks. */
    public static String text(String html) {
        return Jsoup.parseBodyFragment(html).text();
    }
}
