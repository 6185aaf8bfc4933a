package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.source.sfcc.settings.IndexKind;
import dev.camelia.source.sfcc.settings.RecordModel;
import dev.camelia.source.sfcc.shop.Admission;
import dev.camelia.source.sfcc.shop.Family;
import dev.camelia.source.sfcc.shop.Moment;
import dev.camelia.source.sfcc.shop.Placement;
import dev.camelia.source.sfcc.shop.Product;
import dev.camelia.source.sfcc.shop.Products;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.Site;
import dev.camelia.source.sfcc.shop.SiteLocale;
import dev.camelia.source.sfcc.shop.Variation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds a family's records in the site's record model. */
public final class ProductRecords {
    /**
     * One record, before it has a locale.
     *
     * @param values the variation values that choose its images
     * @param items the variants in it, or the product itself
     */
    public record Outline(String objectId, Product product, Map<String, String> values, List<Product> items) {}

    private final Site site;
    private final Attributes attributes;
    private final Urls urls;
    private final Map<SiteLocale, String> indices = new LinkedHashMap<>();

    public ProductRecords(Shop shop, IndexNames names) {
        site = shop.site();
        attributes = new Attributes(site);
        urls = new Urls(shop);
        site.locales().forEach(locale -> indices.put(locale, names.of(IndexKind.PRODUCTS, locale)));
    }

    public Build build(Products products, String id, Instant now) {
        Optional<String> master = products.masterOf(id);
        if (master.isPresent()) {
            return new Build.Gone("it belongs to the master `" + master.get() + "`");
        }
        Optional<Family> family = products.family(id);
        if (family.isEmpty()) {
            return new Build.Gone("no catalog has this product");
        }
        Moment moment = new Moment(now);
        FamilyView view = new FamilyView(products, family.get(), moment, urls);
        Admission admission = new Admission(products, moment, view.pricing, view.stock);
        Optional<String> refusal = admission.against(family.get());
        List<Outline> outlines = refusal.isPresent() ? List.of() : outlines(family.get(), admission);
        if (outlines.isEmpty()) {
            return new Build.Gone(refusal.orElse("none of its variants qualifies"), moment.changesAt());
        }
        List<IndexRecord> records = new ArrayList<>(outlines.size() * indices.size());
        for (Outline outline : outlines) {
            Placement placement = placement(outline, moment);
            indices.forEach((locale, index) -> records.add(new IndexRecord(
                    index,
                    record(outline, new Subject(view, outline.product(), outline.values(), placement, locale)))));
        }
        return new Build.Records(records, moment.changesAt());
    }

    /** The records of a family that has been admitted. */
    public List<Outline> outlines(Family family, Admission admission) {
        Product root = family.root();
        if (root.type() == Product.Type.SIMPLE) {
            return List.of(new Outline(root.id(), root, Map.of(), List.of(root)));
        }
        if (site.model() == RecordModel.VARIANT_LEVEL) {
            return included(family.variants(), admission).stream()
                    .map(variant -> new Outline(variant.id(), variant, variant.values(), List.of(variant)))
                    .toList();
        }
        List<Outline> outlines = new ArrayList<>();
        Optional<Variation> grouping = site.model() == RecordModel.ATTRIBUTE_SLICED
                ? family.variation(site.groupingAttribute())
                : Optional.empty();
        if (grouping.isEmpty()) {
            outlines.add(new Outline(root.id(), root, Map.of(), included(family.variants(), admission)));
        } else {
            family.byValue(grouping.get()).forEach((value, variants) -> {
                if (variants.stream().anyMatch(variant -> admission.opensSlice(variant))) {
                    outlines.add(new Outline(
                            root.id() + "-" + value,
                            root,
                            Map.of(grouping.get().id(), value),
                            included(variants, admission)));
                }
            });
        }
        outlines.removeIf(outline -> outline.items().isEmpty() && !site.indexOutOfStock());
        return outlines;
    }

    private static List<Product> included(List<Product> variants, Admission admission) {
        return variants.stream()
                .filter(variant -> admission.againstItem(variant).isEmpty())
                .toList();
    }

    private Placement placement(Outline outline, Moment moment) {
        Placement placement = outline.product().placement(moment);
        if (site.settings().includeAssignedVariants() && outline.product().type() == Product.Type.MASTER) {
            for (Product variant : outline.items()) {
                placement = placement.union(variant.placement(moment));
            }
        }
        return placement;
    }

    private ObjectNode record(Outline outline, Subject subject) {
        ObjectNode record = Json.object().put(IndexRecord.OBJECT_ID, outline.objectId());
        fill(record, attributes.atRoot(), subject);
        if (attributes.hasVariants()) {
            ArrayNode variants = record.putArray("variants");
            for (Product item : outline.items()) {
                ObjectNode entry = variants.addObject();
                entry.set("variantID", Nodes.text(item.type() == Product.Type.VARIANT ? item.id() : ""));
                fill(entry, attributes.inVariants(), Subject.of(subject.view(), item, subject.locale()));
            }
        }
        return record;
    }

    private static void fill(ObjectNode node, List<Attribute> attributes, Subject subject) {
        for (Attribute attribute : attributes) {
            Nodes.set(node, attribute.name(), attribute.read().apply(subject));
        }
    }
}
