package dev.camelia.source.sfcc.shop;

import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Tag;
import java.util.Locale;

/** @param assigned whether the site names it, instead of reaching it as a parent */
public record Book(String id, String currency, boolean enabled, Window window, boolean assigned) {
    static Book of(String id, Element header, boolean assigned) {
        return new Book(
                id,
                header.get(Tag.CURRENCY).toUpperCase(Locale.ROOT),
                header.is(Tag.ONLINE_FLAG),
                Window.of(header),
                assigned);
    }

    public boolean isOnline(Moment moment) {
        return enabled && moment.isIn(window);
    }
}
