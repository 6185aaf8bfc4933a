package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Entry;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A product with what it inherits: a value is its own, else that of its variation groups, else its master's. */
public final class Product {
    public enum Type {
        SIMPLE,
        MASTER,
        VARIANT,
        GROUP
    }

    private final Products products;
    private final Entry entry;
    private final Element xml;
    private final Type type;
    private final Map<String, String> values;
    private final List<Product> lineage = new ArrayList<>();
    private final String site;
    private @Nullable Window window;
    private @Nullable Placement ownPlacement;

    Product(
            Products products,
            Entry entry,
            Element xml,
            Type type,
            Map<String, String> values,
            List<Product> ancestors) {
        this.products = products;
        this.entry = entry;
        this.xml = xml;
        this.type = type;
        this.values = values;
        site = products.shop().site().id();
        lineage.add(this);
        lineage.addAll(ancestors);
    }

    public String id() {
        return entry.address().key();
    }

    public Type type() {
        return type;
    }

    /** The catalog that owns it. */
    public String catalog() {
        return Kind.catalogOf(entry);
    }

    /** The file that last changed it. */
    public String input() {
        return entry.input();
    }

    /** What it says itself. */
    public Element xml() {
        return xml;
    }

    /** Its variation values, by the variation's id. */
    public Map<String, String> values() {
        return values;
    }

    /** Its master, or itself. */
    public Product root() {
        return lineage.get(lineage.size() - 1);
    }

    public String text(Tag tag, List<String> languages) {
        return inherited(own -> own.localized(tag, languages));
    }

    public String pageText(Tag tag, List<String> languages) {
        return inherited(own -> own.child(Tag.PAGE_ATTRIBUTES).localized(tag, languages));
    }

    public Element custom(String id, List<String> languages) {
        for (Product product : lineage) {
            Element attribute = product.xml.custom(id, languages, site);
            if (attribute.exists()) {
                return attribute;
            }
        }
        return Element.NONE;
    }

    public BigDecimal minimumOrder() {
        String quantity = inherited(own -> own.get(Tag.MIN_ORDER_QUANTITY));
        return quantity.isEmpty() ? BigDecimal.ONE : new BigDecimal(quantity);
    }

    public boolean isOnline(Moment moment) {
        return flag(Tag.ONLINE_FLAG) && moment.isIn(window());
    }

    public boolean flag(Tag tag) {
        String own = xml.forSite(tag, site);
        return (own.isEmpty() ? root().xml.forSite(tag, site) : own).equals("true");
    }

    public Window window() {
        if (window == null) {
            window = Window.of(
                    inherited(own -> own.forSite(Tag.ONLINE_FROM, site)),
                    inherited(own -> own.forSite(Tag.ONLINE_TO, site)));
        }
        return window;
    }

    public boolean isSet() {
        return !Links.setMembers(xml).isEmpty();
    }

    /** Its own categories, then those of its online variation groups if the settings count them, then its master's. */
    public Placement placement(Moment moment) {
        Placement all = ownPlacement();
        for (Product ancestor : lineage.subList(1, lineage.size())) {
            if (ancestor.type != Type.GROUP
                    || (products.shop().site().settings().includeAssignedVariants() && ancestor.isOnline(moment))) {
                all = all.then(ancestor.ownPlacement());
            }
        }
        return all;
    }

    /** Whether it or one of its variation groups has a category, its master apart. */
    boolean isAssignedApart() {
        return lineage.stream()
                .anyMatch(product -> product.type != Type.MASTER
                        && !product.ownPlacement().categories().isEmpty());
    }

    private Placement ownPlacement() {
        if (ownPlacement == null) {
            ownPlacement = products.placement(id());
        }
        return ownPlacement;
    }

    private String inherited(Function<Element, String> read) {
        for (Product product : lineage) {
            String value = read.apply(product.xml);
            if (!value.isEmpty()) {
                return value;
            }
        }
        return "";
    }
}
