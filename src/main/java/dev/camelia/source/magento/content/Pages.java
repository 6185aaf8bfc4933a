package dev.camelia.source.magento.content;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Unit;
import java.util.List;
import java.util.Map;

/** Records of CMS pages. */
public final class Pages {
    private Pages() {}

    public static void build(Shop shop, Map<Long, Outcome> outcomes) {
        record Page(long id, String identifier, String title, String content, boolean active, List<String> stores) {}

        List<Page> pages = shop.tables()
                .list(
                        ("SELECT e.page_id, COALESCE(e.identifier, ''), COALESCE(e.title, ''), COALESCE(e.content, ''), e.is_active,"
                                        + " (SELECT COALESCE(GROUP_CONCAT(s.store_id), '') FROM {cms_page_store} s WHERE s.%1$s = e.%1$s)"
                                        + " FROM %2$s AND e.page_id IN %3$s")
                                .formatted(shop.pages().link(), shop.pages().current(), Queries.in(outcomes.keySet())),
                        row -> new Page(
                                row.getLong(1),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getBoolean(5),
                                List.of(row.getString(6).split(","))));
        Blocks blocks = new Blocks(shop);
        for (Page page : pages) {
            Outcome outcome = requireNonNull(outcomes.get(page.id));
            for (StoreView store : shop.stores()) {
                if (!store.content().pages()) {
                    outcome.leaveOut(store, "pages are not indexed");
                } else if (!page.active) {
                    outcome.leaveOut(store, "it is not active");
                } else if (!page.stores.contains("0") && !page.stores.contains(Integer.toString(store.id()))) {
                    outcome.leaveOut(store, "it belongs to other stores");
                } else if (store.content().excludedPages().contains(page.identifier)) {
                    outcome.leaveOut(store, "it is among the excluded pages");
                } else {
                    ObjectNode record = Outcome.record(page.id);
                    record.set("slug", Outcome.cast(store, "slug", page.identifier));
                    record.put("name", page.title).put("url", store.urls().link() + page.identifier);
                    record.set("content", Outcome.cast(store, "content", blocks.text(page.content, store)));
                    outcome.add(store, store.index(Unit.Kind.PAGE), record);
                }
            }
        }
    }
}
