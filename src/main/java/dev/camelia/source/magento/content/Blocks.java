package dev.camelia.source.magento.content;

import dev.camelia.shape.Html;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.parser.Parser;

/** Turns CMS content into text. Of its {{directives}}, those for blocks are filled in; the rest need PHP and are dropped. */
final class Blocks {
    private static final Pattern DIRECTIVE = Pattern.compile("\\{\\{([^{}]*+)}}");
    private static final Pattern BLOCK = Pattern.compile(
            "^(?:block\\b.*?\\s(?:block_)?id|widget\\b.*?\\sblock_id|block\\s+(?:block_)?id)=(?:[\"']|&quot;)?([^\"'&\\s]+)",
            Pattern.DOTALL);

    /** Page Builder keeps the markup of an "HTML code" element escaped. */
    private static final Pattern ESCAPED = Pattern.compile("(<div[^<>]*data-content-type=\"html\"[^<>]*+>)([^<]*+)");

    /** Blocks may hold blocks. These bound what a loop or an avalanche of them can cost. */
    private static final int MAX_DEPTH = 5;

    private static final int MAX_BLOCKS = 200;

    private final Shop shop;
    private final Map<List<String>, String> contents = new HashMap<>();
    private int filled;

    Blocks(Shop shop) {
        this.shop = shop;
    }

    String text(String content, StoreView store) {
        filled = 0;
        return Html.text(render(content, store, List.of()));
    }

    private String render(String content, StoreView store, List<String> around) {
        String html = ESCAPED.matcher(content)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) + Parser.unescapeEntities(found.group(2), false)));
        return DIRECTIVE.matcher(html).replaceAll(directive -> {
            Matcher block = BLOCK.matcher(directive.group(1));
            if (!store.content().renderDirectives()
                    || !block.find()
                    || around.contains(block.group(1))
                    || around.size() == MAX_DEPTH
                    || ++filled > MAX_BLOCKS) {
                return " ";
            }
            String id = block.group(1);
            return Matcher.quoteReplacement(" "
                    + render(
                            content(id, store),
                            store,
                            Stream.concat(around.stream(), Stream.of(id)).toList()) + " ");
        });
    }

    private String content(String id, StoreView store) {
        return contents.computeIfAbsent(
                List.of(id, store.code()),
                absent -> shop.tables()
                        .first(
                                "SELECT e.content FROM "
                                        + shop.blocks()
                                                .joined("JOIN {cms_block_store} s ON s.%1$s = e.%1$s"
                                                        .formatted(shop.blocks().link()))
                                        + " AND e.is_active = 1 AND s.store_id IN (0, ?) AND e."
                                        + (Unit.isId(id) ? "block_id" : "identifier")
                                        + " = ? ORDER BY s.store_id DESC, e.block_id LIMIT 1",
                                row -> row.getString(1),
                                store.id(),
                                id)
                        .orElse(""));
    }
}
