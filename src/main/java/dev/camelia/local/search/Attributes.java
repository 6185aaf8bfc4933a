package dev.camelia.local.search;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Attribute names as settings spell them: dotted paths, perhaps inside modifiers such as {@code searchable(brand)}. */
final class Attributes {
    private static final Pattern MODIFIED =
            Pattern.compile("(?:searchable|filterOnly|afterDistinct|equalOnly|unordered|ordered|asc|desc)\\((.*)\\)");

    private Attributes() {}

    static String bare(String declared) {
        if (!declared.endsWith(")")) {
            return declared;
        }
        Matcher modified = MODIFIED.matcher(declared);
        return modified.matches() ? bare(modified.group(1)) : declared;
    }

    /** Whether a path is this attribute or lies inside it. */
    static boolean covers(String attribute, String path) {
        return attribute.equals("*")
                || (path.startsWith(attribute)
                        && (path.length() == attribute.length() || path.charAt(attribute.length()) == '.'));
    }

    /** Gives each value at a path, going through arrays. A key may itself hold dots. */
    static void values(JsonNode node, String path, Consumer<JsonNode> each) {
        if (node.isArray()) {
            node.forEach(item -> values(item, path, each));
        } else if (path.isEmpty()) {
            if (!node.isNull() && !node.isMissingNode()) {
                each.accept(node);
            }
        } else if (node.isObject()) {
            values(node.path(path), "", each);
            for (int dot = path.indexOf('.'); dot > 0 && dot < path.length() - 1; dot = path.indexOf('.', dot + 1)) {
                values(node.path(path.substring(0, dot)), path.substring(dot + 1), each);
            }
        }
    }

    /** A value as text, with numbers in their shortest form so that 10.0 and 10 are one value. */
    static String text(JsonNode value) {
        return value.isFloatingPointNumber() && Math.abs(value.decimalValue().scale()) < 100
                ? value.decimalValue().stripTrailingZeros().toPlainString()
                : value.asText();
    }
}
