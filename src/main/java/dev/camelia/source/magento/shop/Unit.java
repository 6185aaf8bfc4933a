package dev.camelia.source.magento.shop;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What is rebuilt as a whole: one entity in every store view.
 *
 * @param id an entity id, or a section's attribute code
 */
public record Unit(Kind kind, String id) {
    private static final Pattern NUMBER = Pattern.compile("0|[1-9]\\d{0,17}");

    public enum Kind {
        PRODUCT("product", "products"),
        CATEGORY("category", "categories"),
        PAGE("page", "pages"),
        SUGGESTION("suggestion", "suggestions"),
        SECTION("section", "sections");

        private final String word;
        private final String plural;

        Kind(String word, String plural) {
            this.word = word;
            this.plural = plural;
        }

        /** The kind of its indices, as {@code reindex --only} takes it. */
        public String plural() {
            return plural;
        }

        public String key(Object id) {
            return word + ":" + id;
        }
    }

    public static Optional<Unit> parse(String key) {
        return Arrays.stream(Kind.values())
                .filter(kind -> key.startsWith(kind.word + ":"))
                .map(kind -> new Unit(kind, key.substring(kind.word.length() + 1)))
                .filter(unit -> unit.kind == Kind.SECTION || isId(unit.id))
                .findFirst();
    }

    public static boolean isId(String text) {
        return NUMBER.matcher(text).matches();
    }

    public long number() {
        return Long.parseLong(id);
    }
}
