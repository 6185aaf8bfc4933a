package dev.camelia.shape;

import java.util.regex.Pattern;

/** Takes Kontent's marks and entities out of a text, exactly as Kentico's IndexSync did, quirks included. */
public final class KontentText {
    /** JavaScript's white space, which none of Java's classes matches. */
    private static final String SPACES =
            "\t\n\u000b\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";

    private static final String ICON = "{@icon-";
    private static final String ICON_END = "@}";
    private static final Pattern LABEL_MARK = Pattern.compile("\\{~|~}");
    private static final Pattern GAP = Pattern.compile("\\\\n|&nbsp;|[" + SPACES + "]{2,}");

    private KontentText() {}

    /** A second pass can change the result again, so a text must come here once. */
    public static String sanitize(String text) {
        String decoded =
                withoutIcons(text).replace("&amp;", "&").replace("&gt;", ">").replace("&lt;", "<");
        return trim(GAP.matcher(LABEL_MARK.matcher(decoded).replaceAll("")).replaceAll(" "));
    }

    // A pattern would search to the end once for each mark that is never closed.
    private static String withoutIcons(String text) {
        StringBuilder kept = new StringBuilder();
        int from = 0;
        for (int start = text.indexOf(ICON); start >= 0; start = text.indexOf(ICON, from)) {
            int end = text.indexOf(ICON_END, start + ICON.length());
            if (end < 0) {
                break;
            }
            kept.append(text, from, start);
            from = end + ICON_END.length();
        }
        return kept.append(text, from, text.length()).toString();
    }

    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && SPACES.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (end > start && SPACES.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(start, end);
    }
}
