package dev.camelia.source.sfcc.records;

import dev.camelia.source.sfcc.settings.ContentSettings;
import java.util.Arrays;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** The text of an HTML body, cut before each splitting tag. */
final class Sections {
    private static final String UNREADABLE = "applet, area, audio, base, basefont, bgsound, button, canvas, command,"
            + " datalist, dialog, embed, form, frame, frameset, iframe, image, input, map, noembed, noscript, object,"
            + " picture, script, style, svg, template, textarea, video";

    /** A code point that Unicode keeps for use inside programs. */
    private static final String CUT = "\uFDD0";

    private Sections() {}

    static List<String> of(String html, ContentSettings settings) {
        String marked = html.replace(CUT, "").replace("&nbsp;", " ");
        if (!settings.splittingTag().isEmpty()) {
            String tag = "<" + settings.splittingTag() + ">";
            marked = marked.replace(tag, tag + CUT);
        }
        Document document = Jsoup.parseBodyFragment(settings.decodeEntities() ? marked : marked.replace("&", "&amp;"));
        document.select(UNREADABLE).remove();
        return Arrays.stream(document.text().split(CUT, -1))
                .map(String::strip)
                .filter(section -> !section.isEmpty())
                .toList();
    }
}
