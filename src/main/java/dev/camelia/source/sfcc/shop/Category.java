package dev.camelia.source.sfcc.shop;

import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.util.ArrayList;
import java.util.List;

/** A category of the site's catalog that hangs from the root. Each exists once in a {@link Shop}. */
public final class Category {
    private final String id;
    private final Element xml;
    private final Window window;
    private final List<Category> trail = new ArrayList<>();

    Category(String id, Element xml, List<Category> above) {
        this.id = id;
        this.xml = xml;
        window = Window.of(xml);
        if (!id.equals(Links.ROOT_CATEGORY)) {
            trail.addAll(above);
            trail.add(this);
        }
    }

    public String id() {
        return id;
    }

    public Element xml() {
        return xml;
    }

    /** From the top level down to itself; empty for the root. */
    public List<Category> trail() {
        return trail;
    }

    public String name(SiteLocale locale) {
        return xml.localized(Tag.DISPLAY_NAME, locale.languages());
    }

    /** Whatever its ancestors are. */
    public boolean isOnline(Moment moment) {
        return xml.is(Tag.ONLINE_FLAG) && moment.isIn(window);
    }

    /** The end of its trail, below the lowest category that is offline. */
    public List<Category> onlineTrail(Moment moment) {
        int start = trail.size();
        while (start > 0 && trail.get(start - 1).isOnline(moment)) {
            start--;
        }
        return trail.subList(start, trail.size());
    }
}
