package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.export.Values;
import dev.camelia.source.sfcc.settings.IndexKind;
import dev.camelia.source.sfcc.shop.Category;
import dev.camelia.source.sfcc.shop.Moment;
import dev.camelia.source.sfcc.shop.Products;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.Site;
import dev.camelia.source.sfcc.shop.SiteLocale;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Builds the records of the categories that the storefront's menu shows. */
public final class CategoryRecords {

    private final Shop shop;
    private final Site site;
    private final IndexNames names;
    private final Urls urls;

    public CategoryRecords(Shop shop, IndexNames names) {
        this.shop = shop;
        this.names = names;
        site = shop.site();
        urls = new Urls(shop);
    }

    public Build build(String id, Instant now) {
        Optional<Category> found = shop.categories().find(id);
        if (found.isEmpty()) {
            return new Build.Gone("the tree of the catalog `" + site.catalog() + "` has no such category");
        }
        Category category = found.get();
        Moment moment = new Moment(now);
        Optional<String> refusal = against(category, moment);
        if (refusal.isPresent()) {
            return new Build.Gone(refusal.get(), moment.changesAt());
        }
        List<String> children = shop.categories().children(category).stream()
                .filter(child -> against(child, moment).isEmpty())
                .map(this::objectId)
                .toList();
        List<IndexRecord> records = site.locales().stream()
                .map(locale ->
                        new IndexRecord(names.of(IndexKind.CATEGORIES, locale), record(category, children, locale)))
                .toList();
        return new Build.Records(records, moment.changesAt());
    }

    private Optional<String> against(Category category, Moment moment) {
        if (category.trail().isEmpty()) {
            return Optional.of("the root category is never indexed");
        }
        for (Category step : category.trail()) {
            String who = step.equals(category) ? "it" : "its ancestor `" + step.id() + "`";
            if (!step.isOnline(moment)) {
                return Optional.of(who + " is offline");
            }
            String inMenu = step.xml()
                    .custom("showInMenu", Element.DEFAULT_LANGUAGE, site.id())
                    .firstValue();
            if (!Values.flag(inMenu).equals(Optional.of("true"))) {
                return Optional.of(who + " does not have showInMenu set");
            }
        }
        return shop.categories().children(category).stream().anyMatch(child -> child.isOnline(moment))
                        || hasOnlineProduct(category, moment)
                ? Optional.empty()
                : Optional.of("it has no online product and no online subcategory");
    }

    private boolean hasOnlineProduct(Category category, Moment moment) {
        AtomicBoolean found = new AtomicBoolean();
        shop.categories().forEachAssignedProduct(category.id(), id -> {
            if (!found.get()) {
                found.set(new Products(shop, List.of())
                        .find(id)
                        .filter(product -> product.isOnline(moment))
                        .isPresent());
            }
        });
        return found.get();
    }

    private ObjectNode record(Category category, List<String> children, SiteLocale locale) {
        String id = objectId(category);
        Element xml = category.xml();
        ObjectNode record = Json.object().put(IndexRecord.OBJECT_ID, id).put("id", id);
        record.set("name", Nodes.text(category.name(locale)));
        record.set("_tags", Nodes.texts(List.of("id:" + id)));
        String alternative =
                xml.custom("alternativeUrl", locale.languages(), site.id()).firstValue();
        record.put(
                "url",
                alternative.isEmpty()
                        ? urls.category(category, locale)
                        : LinkMacros.expand(alternative.replace("&amp;", "&"), urls, locale));
        putIfSet(record, "description", xml.localized(Tag.DESCRIPTION, locale.languages()));
        putIfSet(record, "image", image(xml.get(Tag.IMAGE)));
        putIfSet(record, "thumbnail", image(xml.get(Tag.THUMBNAIL)));
        List<Category> trail = category.trail();
        putIfSet(record, "parent_category_id", trail.size() > 1 ? objectId(trail.get(trail.size() - 2)) : "");
        if (!children.isEmpty()) {
            record.set("subCategories", Nodes.texts(children));
        }
        return record;
    }

    private String image(String path) {
        return path.isEmpty() ? "" : urls.image(site.catalog(), path);
    }

    private static void putIfSet(ObjectNode record, String name, String value) {
        if (!value.isEmpty()) {
            record.put(name, value);
        }
    }

    private String objectId(Category category) {
        return site.catalog() + "/" + category.id();
    }
}
