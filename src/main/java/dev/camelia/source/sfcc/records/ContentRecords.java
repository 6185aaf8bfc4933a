package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.shape.Splitter;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.settings.ContentSettings;
import dev.camelia.source.sfcc.settings.IndexKind;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.Site;
import dev.camelia.source.sfcc.shop.SiteLocale;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds the records of content assets and Page Designer pages, one for each piece of the body. */
public final class ContentRecords {
    private static final String BODY = "body";
    private static final String CUSTOM = "custom.";
    private static final List<String> KNOWN = List.of(
            "id",
            "name",
            "description",
            "url",
            BODY,
            "page",
            "pageTitle",
            "pageDescription",
            "pageKeywords",
            "template",
            "classificationFolder");

    /** Room for a piece's number, as the cartridge leaves it. */
    private static final int SPARE_BYTES = 300;

    private static final int LEAST_BODY_BYTES = 100;

    private final Shop shop;
    private final Site site;
    private final ContentSettings settings;
    private final IndexNames names;
    private final Urls urls;
    private final Optional<String> library;

    public ContentRecords(Shop shop, IndexNames names) {
        this.shop = shop;
        this.names = names;
        site = shop.site();
        settings = site.settings().content();
        urls = new Urls(shop);
        library = site.library(shop.mirror());
    }

    public static void check(ContentSettings settings) {
        for (String name : settings.attributes()) {
            if (!KNOWN.contains(name) && !name.matches("custom\\.[^.]+")) {
                throw new BadUsage(
                        "content has no attribute " + Text.quote(name),
                        "Use custom.<id> or one of: " + String.join(", ", KNOWN) + ".");
            }
        }
    }

    public Build build(String id) {
        Element content = find(id);
        Optional<String> refusal = against(content);
        if (refusal.isPresent()) {
            return new Build.Gone(refusal.get());
        }
        List<IndexRecord> records = new ArrayList<>();
        for (SiteLocale locale : site.locales()) {
            String index = names.of(IndexKind.CONTENTS, locale);
            ObjectNode whole = Json.object().put(IndexRecord.OBJECT_ID, id);
            settings.attributes().forEach(name -> Nodes.set(whole, name, attribute(name, id, content, locale)));
            String body = settings.attributes().contains(BODY) ? body(content, locale) : "";
            int room = settings.maxBytes() - SPARE_BYTES - Json.bytes(whole).length;
            if (body.isEmpty()) {
                records.add(new IndexRecord(index, whole));
            } else if (room < LEAST_BODY_BYTES) {
                return new Build.Held(new Problem(
                        "the attributes of the content " + Text.quote(id) + " leave no room for its body in "
                                + Text.number(settings.maxBytes()) + " bytes",
                        "Shorten its description, or raise content.max-bytes."));
            } else {
                List<String> pieces = Sections.of(body, settings).stream()
                        .flatMap(section -> Splitter.split(LinkMacros.expand(section, urls, locale), room).stream())
                        .toList();
                for (int i = 0; i < pieces.size(); i++) {
                    ObjectNode piece = Json.object().setAll(whole);
                    piece.put(IndexRecord.OBJECT_ID, id + "_" + i)
                            .put(BODY, pieces.get(i))
                            .put("algolia_chunk_order", i);
                    records.add(new IndexRecord(index, piece));
                }
            }
        }
        return records.isEmpty() ? new Build.Gone("its body has no text") : new Build.Records(records);
    }

    private Element find(String id) {
        return library.map(found -> Kind.CONTENT.find(shop.mirror(), id, found)).orElse(Element.NONE);
    }

    private Optional<String> against(Element content) {
        if (!content.exists()) {
            return Optional.of("the site's library has no such content");
        }
        if (content.get(Tag.TYPE).startsWith("component.")) {
            return Optional.of("it is a component, whose text goes into its page");
        }
        if (!content.forSite(Tag.ONLINE_FLAG, site.id()).equals("true")) {
            return Optional.of("it is offline");
        }
        if (!content.forSite(Tag.SEARCHABLE_FLAG, site.id()).equals("true")) {
            return Optional.of("it is not searchable");
        }
        if (isPage(content)) {
            return settings.pageFields().isEmpty()
                    ? Optional.of("it is a Page Designer page, and content.page-fields is empty")
                    : Optional.empty();
        }
        return settings.assets() ? Optional.empty() : Optional.of("it is an asset, and content.assets is off");
    }

    private static boolean isPage(Element content) {
        return content.get(Tag.TYPE).startsWith("page.");
    }

    private String body(Element content, SiteLocale locale) {
        return isPage(content)
                ? new PageText(this::find, settings.pageFields(), locale).of(content)
                : content.custom(BODY, locale.languages(), site.id()).firstValue();
    }

    private JsonNode attribute(String name, String id, Element content, SiteLocale locale) {
        List<String> languages = locale.languages();
        Element page = content.child(Tag.PAGE_ATTRIBUTES);
        return switch (name) {
            case "id" -> Nodes.text(id);
            case "name" -> Nodes.text(content.localized(Tag.DISPLAY_NAME, languages));
            case "description" -> Nodes.text(content.localized(Tag.DESCRIPTION, languages));
            case "url" -> Nodes.text(urls.content(id, content, locale));
            case BODY -> Nodes.NULL;
            case "page" -> BooleanNode.valueOf(isPage(content));
            case "pageTitle" -> Nodes.text(page.localized(Tag.PAGE_TITLE, languages));
            case "pageDescription" -> Nodes.text(page.localized(Tag.PAGE_DESCRIPTION, languages));
            case "pageKeywords" -> Nodes.text(page.localized(Tag.PAGE_KEYWORDS, languages));
            case "template" -> Nodes.text(content.get(Tag.TEMPLATE));
            case "classificationFolder" ->
                Nodes.text(content.child(Tag.FOLDER_LINKS)
                        .child(Tag.CLASSIFICATION_LINK)
                        .get(Tag.FOLDER_ID));
            default -> {
                Element custom = content.custom(name.substring(CUSTOM.length()), languages, site.id());
                yield custom.child(Tag.VALUE).exists() ? Nodes.texts(custom.values()) : Nodes.text(custom.text());
            }
        };
    }
}
